// Play, pause, step and their like.

import { control, html } from "../dom.js";
import { previewTest, saveRecording } from "../model/actions.js";
import { state, update } from "../model/store.js";
import { restart, seekLatest, step, stepBack, togglePlay, zoomTime } from "../model/time.js";
import { button, icon, iconButton } from "../widgets.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 20];

export function transport() {
  const [moment, kind] = [state.sight?.frame, state.subject?.kind];
  const isLive = kind === "agent" && state.at === null;
  const isMoving = isLive
    ? !!state.sight?.overrides && !state.status?.games.isPaused
    : state.isPlaying;
  const [disabled, isEmpty] = [!moment, !moment?.last];
  const speed = html(
    "select",
    {
      "aria-label": "Speed",
      title: "Speed",
      value: state.speed,
      disabled: disabled || isLive,
      onchange: (/** @type {Event} */ event) => update({ speed: Number(control(event).value) }),
    },
    SPEEDS.map((it) => html("option", { value: it }, `${it}×`)),
  );
  const seed = html("input", {
    type: "number",
    min: 0,
    max: 2 ** 32 - 1,
    value: state.sight?.seed ?? 0,
    onchange: (/** @type {Event} */ event) =>
      control(event).reportValidity() && restart(Number(control(event).value)),
  });
  const position = moment && [
    html("strong", {}, `${moment.seconds.toFixed(2)} s`),
    ` update ${moment.update.toLocaleString("en")}`,
  ];
  return [
    iconButton("back", "Step back", stepBack, { key: ",", disabled: isEmpty }),
    iconButton(isMoving ? "pause" : "play", isMoving ? "Pause" : "Play", togglePlay, {
      key: "Space",
      class: "primary square",
      disabled,
    }),
    iconButton("step", "Step", step, { key: ".", disabled }),
    speed,
    html(
      "span",
      { class: "group" },
      kind === "simulator" && [
        iconButton("restart", "Restart", restart, { key: "R", disabled }),
        html("label", { class: "seed", title: "A new seed restarts the run" }, "Seed", seed),
      ],
    ),
    html("span", { class: "position clip" }, position),
    html(
      "span",
      { class: "grow" },
      state.at !== null &&
        button(kind === "agent" ? "Back to live" : "Latest", seekLatest, { class: "link" }),
    ),
    iconButton("minus", "Show more time", () => zoomTime(2), { disabled: isEmpty }),
    iconButton("plus", "Show less time", () => zoomTime(0.5), { disabled: isEmpty }),
    iconButton("save", "Save the recording", saveRecording, { disabled: isEmpty }),
    button(
      [icon("test"), html("span", { class: "wide" }, "Export as test")],
      () => previewTest("a recorded run"),
      {
        class: "quiet",
        title: "Export as test",
        "aria-label": "Export as test",
        disabled: isEmpty,
      },
    ),
  ];
}
