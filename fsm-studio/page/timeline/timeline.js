// The timeline: lays out its rows, and takes the pointer.

import { byId, html } from "../dom.js";
import { frame, machine } from "../model/derived.js";
import { state, update } from "../model/store.js";
import { now, seek, zoomTime } from "../model/time.js";
import { empty } from "../widgets.js";
import { axis, lane, marks, plot } from "./rows.js";

/** The width of the rows' titles, as in the style sheet, and the room after the last update. */
const [TITLES, END] = [150, 24];

export function timeline() {
  const { timeline: shown, frame: moment } = state.sight ?? {};
  if (!shown || !moment?.last) return [nothingYet()];
  const { columns } = state.window;
  /** @type {import("./rows.js").Scale} */
  const x = (update) =>
    Math.max(
      0,
      Math.round(((update - shown.from) / (shown.to + 1 - shown.from)) * columns * 10) / 10,
    );
  const end = Math.min(shown.to, shown.last) + 1;
  const params = machine()?.params ?? [];
  const plots = shown.plots
    .toSorted((a, b) => Number(b.varies) - Number(a.varies))
    .map((it) => {
      const id = params.findIndex((param) => param.name === it.name);
      return plot(it, x, end, params[id], frame()?.values[id]);
    });
  const isInSight = now() >= shown.from && now() <= shown.to;
  const cursor = html("div", {
    class: "cursor",
    hidden: !isInSight,
    style: `left: ${TITLES + x(now() + 0.5)}px`,
  });
  const slider = {
    class: "tracks",
    role: "slider",
    tabindex: 0,
    "aria-label": "Timeline",
    "aria-valuemin": moment.first,
    "aria-valuemax": moment.last,
    "aria-valuenow": moment.update,
    onpointerdown: scrub,
  };
  const rows = [
    axis(shown, x),
    ...shown.lanes.filter((it) => it.points.some(([, path]) => path)).map((it) => lane(it, x, end)),
    ...shown.triggers.map((it) => marks("trigger", it, x)),
    ...shown.events.map((it) => marks("event", it, x)),
    ...plots,
  ];
  return [html("div", slider, cursor, rows)];
}

function nothingYet() {
  if (state.subject?.kind === "agent")
    return empty("Waiting for the game", "The agent's recording is on its way.");
  if (state.subject && machine()?.canRun === false)
    return empty("The machine cannot run yet", "Mend its errors and save.");
  return empty(
    "Nothing is recorded yet",
    "Press Play or Space, and change the parameters as it runs. Or drop a recording here.",
  );
}

/** @param {PointerEvent} press */
function scrub(press) {
  const area = byId("timeline");
  const pixel = (/** @type {PointerEvent} */ event) =>
    event.clientX - area.getBoundingClientRect().left - TITLES;
  const { from = 0, to = 0 } = state.sight?.timeline ?? {};
  if (press.button !== 0 || pixel(press) < 0) return;
  const move = (/** @type {PointerEvent} */ event) => {
    const share = pixel(event) / state.window.columns;
    seek(Math.min(to, Math.max(from, Math.floor(from + share * (to + 1 - from)))));
  };
  update({ isPlaying: false });
  move(press);
  area.setPointerCapture(press.pointerId);
  area.onpointermove = move;
  area.onlostpointercapture = () => {
    area.onpointermove = null;
  };
}

/** @param {WheelEvent} event */
function wheel(event) {
  const [shown, isZoom] = [state.sight?.timeline, event.ctrlKey || event.metaKey];
  const across = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
  if (!shown || !(isZoom || event.shiftKey || Math.abs(across) > Math.abs(event.deltaY))) return;
  event.preventDefault();
  if (isZoom) return zoomTime(event.deltaY > 0 ? 1.2 : 1 / 1.2);
  const span = shown.to - shown.from;
  const end = Math.max(
    span,
    Math.round((state.window.end ?? shown.last) + (across * span) / state.window.columns),
  );
  update({ window: { ...state.window, end: end >= shown.last ? null : end } });
}

export function startTimeline() {
  const area = byId("timeline");
  area.addEventListener("wheel", wheel, { passive: false });
  const measure = () =>
    update({ window: { ...state.window, columns: Math.max(50, area.offsetWidth - TITLES - END) } });
  new ResizeObserver(measure).observe(area);
}
