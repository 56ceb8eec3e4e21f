// The bar at the top: what is shown, and how the game is doing.

import { control, html } from "../dom.js";
import { openRecording } from "../model/actions.js";
import { machine } from "../model/derived.js";
import { state, update } from "../model/store.js";
import { toggleGame } from "../model/time.js";
import { button, counted, iconButton } from "../widgets.js";

const KINDS = { simulator: "Simulator", agent: "In the game", recording: "Recording" };

/** Takes up the theme that was last chosen, or else the system's. */
export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem("theme") ?? system) === "dark" ? "light" : "dark";
  if (next === system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", next);
  applyTheme();
}

function connection() {
  const games = state.status?.games;
  const [tone, text] =
    state.contact !== "good"
      ? ["bad", state.contact === "lost" ? "The studio has stopped" : "No valid token"]
      : !games?.count
        ? ["", "No game"]
        : games.isPaused
          ? ["paused", "Game paused"]
          : ["good", `Game running, ${counted(games.agents, "agent")}`];
  return html("span", { class: `connection ${tone}`, role: "status" }, text);
}

export function header() {
  const [{ subject, title, status }, name] = [state, machine()?.states[0]?.name];
  const picker = html("input", {
    type: "file",
    accept: ".fsmrec",
    hidden: true,
    onchange: (/** @type {Event} */ event) => {
      openRecording(control(event).files?.[0]);
      control(event).value = "";
    },
  });
  const pick = () =>
    /** @type {HTMLElement | null} */ (document.querySelector("[type=file]"))?.click();
  return [
    html("span", { class: "brand" }, html("img", { src: "icon.svg", alt: "" }), "fsm studio"),
    html("h1", {}, name ?? state.chart?.key),
    html(
      "span",
      { class: "grow subject" },
      subject && html("span", { class: "chip" }, KINDS[subject.kind]),
      title,
    ),
    connection(),
    html(
      "span",
      {},
      !!status?.games.count &&
        button(status.games.isPaused ? "Continue game" : "Pause game", toggleGame),
    ),
    picker,
    button("Open recording", pick, { class: "quiet" }),
    iconButton("theme", "Switch between light and dark", switchTheme),
    iconButton("keys", "Keys", () => update({ dialog: { kind: "keys" } }), { key: "?" }),
  ];
}
