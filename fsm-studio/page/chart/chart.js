// The chart: keeps the drawing and the camera in step with the state, and takes the pointer.

import { byId } from "../dom.js";
import { select, toggleFold, uncover } from "../model/actions.js";
import { frame, machine, ruleOf, rulePart, stateOf, statePart } from "../model/derived.js";
import { state, update, watch } from "../model/store.js";
import { Camera } from "./camera.js";
import { Drawing } from "./drawing.js";
import { mark, standIn } from "./marks.js";

/** A press that moves less than this many pixels is a click. */
const CLICK = 4;

export const camera = new Camera();
/** @type {Drawing | null} */
let drawing = null;
/** Where the camera was for each machine, by its name. @type {Map<string, import("./camera.js").Pose>} */
const poses = new Map();
/** The state that is to stay where it is in the next layout. @type {string | null} */
let anchor = null;
let isRevealing = false;
let lastActive = "";

/** @param {Machine} it */
const nameOf = (it) => it.states[0]?.name ?? "";

export function fitChart() {
  if (drawing) camera.fit(drawing.whole);
}

/**
 * Selects `part`, and brings it into view.
 * @param {Part} part
 */
export function goTo(part) {
  select(part);
  uncover(part);
  isRevealing = true;
  revealSelection();
}

function revealSelection() {
  const rule = ruleOf(state.selection);
  const owner = machine()?.rules[rule ?? -1]?.owner ?? null;
  const box =
    drawing?.stateBox(stateOf(state.selection)) ??
    drawing?.ruleBox(rule) ??
    drawing?.stateBox(owner);
  if (!box) return;
  isRevealing = false;
  camera.reveal(box);
}

function redraw() {
  const [old, { svg, machine: next }] = [
    drawing,
    state.chart ?? { svg: undefined, machine: undefined },
  ];
  if (old) poses.set(nameOf(old.machine), camera.pose);
  drawing = svg && next ? new Drawing(svg, next) : null;
  byId("zoom").replaceChildren(...(drawing ? [drawing.root] : []));
  if (!drawing) return;
  const pose = poses.get(nameOf(drawing.machine));
  if (old && nameOf(old.machine) === nameOf(drawing.machine)) {
    holdStill(old, drawing);
  } else {
    update({ selection: null, source: state.source && { file: drawing.machine.key, line: 1 } });
    if (pose) camera.moveTo(pose);
    else camera.introduce(drawing.whole, drawing.boxes()[0]?.box);
    lastActive = "";
  }
  if (isRevealing) revealSelection();
}

/**
 * A new layout moves everything. This keeps one state where it was on the screen.
 * @param {Drawing} old
 * @param {Drawing} next
 */
function holdStill(old, next) {
  const kept = old.boxes().filter((it) => next.boxAt(it.path));
  kept.sort((a, b) => camera.distanceTo(a.box) - camera.distanceTo(b.box));
  const before = kept.find((it) => it.path === anchor) ?? kept[0];
  const after = before && next.boxAt(before.path);
  anchor = null;
  if (!before || !after) return camera.fit(next.whole);
  camera.pan(
    (before.box.x - after.x) * camera.pose.scale,
    (before.box.y - after.y) * camera.pose.scale,
  );
  if (!next.boxes().some((it) => camera.sees(it.box))) camera.reveal(after);
}

/** Goes after the agent when it has moved out of sight. */
function followAgent() {
  const [shown, states] = [drawing, machine()?.states];
  const active = (frame()?.states ?? []).filter(
    (it) => !it.isPaused && !states?.[it.state]?.hasChildren,
  );
  const now = active.map((it) => states?.[it.state]?.path).join();
  if (!shown || !now || now === lastActive) return;
  lastActive = now;
  const boxes = active.flatMap((it) => shown.stateBox(standIn(shown, it.state)) ?? []);
  if (state.isFollowing && boxes[0] && !boxes.some((it) => camera.sees(it)))
    camera.keepInView(boxes[0]);
}

/**
 * @param {EventTarget | null} target
 * @param {string} attribute
 */
function numberAt(target, attribute) {
  const text =
    target instanceof Element && target.closest(`[${attribute}]`)?.getAttribute(attribute);
  return text ? Number(text) : null;
}

/** @param {number | null} id */
export function foldInPlace(id) {
  anchor = machine()?.states[id ?? -1]?.path ?? null;
  toggleFold(id);
}

/** @param {EventTarget | null} target */
function click(target) {
  const [id, rule] = [numberAt(target, "data-state"), numberAt(target, "data-rule")];
  const about = numberAt(target, "data-about");
  if (target instanceof Element && target.closest(".fold")) foldInPlace(id);
  else if (rule !== null) select(rulePart(rule));
  else if (about) goTo(statePart(about));
  else select(id === null ? null : statePart(id));
}

/** @param {PointerEvent} press */
function drag(press) {
  if (press.button > 1) return;
  const [viewport, start] = [byId("chart"), camera.pose];
  let hasMoved = false;
  viewport.setPointerCapture(press.pointerId);
  viewport.onpointermove = ({ clientX, clientY }) => {
    const [across, down] = [clientX - press.clientX, clientY - press.clientY];
    hasMoved ||= Math.hypot(across, down) > CLICK;
    if (hasMoved) camera.moveTo({ ...start, x: start.x + across, y: start.y + down });
  };
  viewport.onlostpointercapture = () => {
    viewport.onpointermove = null;
    if (!hasMoved) click(press.target);
  };
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  const [{ left, top }, unit] = [
    byId("chart").getBoundingClientRect(),
    event.deltaMode === 0 ? 1 : 20,
  ];
  // A pinch comes as a turn of the wheel with Ctrl.
  if (event.ctrlKey || event.metaKey) {
    const turn = Math.max(-25, Math.min(25, event.deltaY * unit));
    camera.zoom(Math.exp(-turn / 100), { x: event.clientX - left, y: event.clientY - top });
  } else {
    camera.pan(-event.deltaX * unit, -event.deltaY * unit);
  }
}

export function startChart() {
  byId("chart").addEventListener("pointerdown", drag);
  byId("chart").addEventListener("wheel", wheel, { passive: false });
  watch(["chart"], redraw);
  watch(["chart", "sight", "selection", "search", "breakpoints", "tests", "tab"], () => {
    if (drawing) mark(drawing);
    followAgent();
  });
}
