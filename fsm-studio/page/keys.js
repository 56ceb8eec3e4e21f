// The keyboard.

import { camera, fitChart, foldInPlace } from "./chart/chart.js";
import { byId } from "./dom.js";
import { select, toggleBreakpoint, toggleSource } from "./model/actions.js";
import { stateOf } from "./model/derived.js";
import { state, update } from "./model/store.js";
import {
  now,
  restart,
  seek,
  seekChange,
  seekLatest,
  step,
  stepBack,
  togglePlay,
} from "./model/time.js";

/** @param {KeyboardEvent} event */
function arrow({ key, shiftKey, target }) {
  const across = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
  const down = Number(key === "ArrowDown") - Number(key === "ArrowUp");
  if (target === byId("chart")) return camera.pan(-across * 80, -down * 80);
  if (across === 0 || !(target instanceof Element && target.matches(".tracks"))) return false;
  return seek(now() + across * (shiftKey ? 30 : 1));
}

/**
 * An action that gives false leaves the key to the browser.
 * @type {{ keys: string[], shown: string, job: string, act: (event: KeyboardEvent) => unknown }[]}
 */
export const SHORTCUTS = [
  { keys: [" "], shown: "Space", job: "Play or pause", act: togglePlay },
  {
    keys: [",", "."],
    shown: ", .",
    job: "One update back or forward",
    act: ({ key }) => (key === "." ? step() : stepBack()),
  },
  {
    keys: ["[", "]"],
    shown: "[ ]",
    job: "The change before or after",
    act: ({ key }) => seekChange(key === "]" ? 1 : -1),
  },
  {
    keys: ["Home", "End"],
    shown: "Home End",
    job: "The first or the latest update",
    act: ({ key }) => (key === "End" ? seekLatest() : seek(0)),
  },
  { keys: ["r"], shown: "R", job: "Restart the simulator", act: () => restart() },
  {
    keys: ["/"],
    shown: "/",
    job: "Search the chart. Enter selects the next match",
    act: () => byId("search").focus(),
  },
  {
    keys: ["b"],
    shown: "B",
    job: "Set or remove a breakpoint on the selection",
    act: () => state.selection && toggleBreakpoint(state.selection),
  },
  {
    keys: ["f"],
    shown: "F",
    job: "Fold or unfold the selected state",
    act: () => foldInPlace(stateOf(state.selection)),
  },
  { keys: ["s"], shown: "S", job: "Show or hide the source", act: toggleSource },
  {
    keys: ["+", "=", "-"],
    shown: "+ -",
    job: "Zoom the chart",
    act: ({ key }) => camera.zoom(key === "-" ? 0.8 : 1.25),
  },
  { keys: ["0"], shown: "0", job: "Show the whole chart", act: fitChart },
  {
    keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    shown: "Arrows",
    job: "Pan the chart or scrub the timeline, whichever has the focus",
    act: arrow,
  },
  {
    keys: ["Escape"],
    shown: "Esc",
    job: "Leave a field, or clear the selection",
    act: () => select(null),
  },
  { keys: ["?"], shown: "?", job: "This list", act: () => update({ dialog: { kind: "keys" } }) },
];

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || state.dialog || !(target instanceof HTMLElement)) return;
  if (target.matches("select, input:not([type=checkbox], [type=range])")) {
    if (key === "Escape") byId("chart").focus();
    return;
  }
  // After a click on a control, Space still plays. After Tab, it presses the control.
  if (key === " " && hasTabbed && target.matches("button, input, summary")) return;
  if (target.matches("[type=range]") && key.length > 1) return;
  const shortcut = SHORTCUTS.find((it) =>
    it.keys.includes(key.length > 1 ? key : key.toLowerCase()),
  );
  if (shortcut && shortcut.act(event) !== false) event.preventDefault();
}

let hasTabbed = false;

export function startKeys() {
  addEventListener("pointerdown", () => {
    hasTabbed = false;
  });
  addEventListener("keydown", (event) => {
    hasTabbed ||= event.key === "Tab";
    press(event);
  });
}
