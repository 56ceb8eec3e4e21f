// Shows the state on the chart: what is active, taken, selected, wrong, covered and so on.

import { svg } from "../dom.js";
import { coverage, frame, lineage, matches, ruleOf, stateOf } from "../model/derived.js";
import { state } from "../model/store.js";

/** @typedef {import("./drawing.js").Drawing} Drawing */

/** @param {Drawing} drawing */
export function mark(drawing) {
  const covered = coverage();
  // Coverage has the colours to itself.
  const moment = covered ? null : frame();
  const entered = (/** @type {boolean} */ isPaused) =>
    (moment?.states ?? []).filter((it) => it.isPaused === isPaused).map((it) => it.state);
  drawing.paint("is-active", { states: entered(false) });
  drawing.paint("is-paused", { states: entered(true) });
  drawing.paint("is-taken", { rules: moment?.taken });
  drawing.paint("is-selected", {
    states: [stateOf(state.selection)],
    rules: [ruleOf(state.selection)],
  });

  const found = matches();
  drawing.paint("is-found", { ...found, states: found.states.map((id) => standIn(drawing, id)) });

  for (const [name, isUsed] of /** @type {const} */ ([
    ["is-covered", true],
    ["is-missed", false],
  ])) {
    const among = (/** @type {number[]} */ counts = []) =>
      counts.flatMap((it, id) => (it > 0 === isUsed ? [id] : []));
    drawing.paint(name, { states: among(covered?.states), rules: among(covered?.rules) });
  }
  drawing.overlay([
    ...problems(drawing),
    ...breakpoints(drawing),
    ...(moment ? waits(drawing, moment) : []),
  ]);
}

/**
 * The state itself, or the folded one that hides it.
 * @param {Drawing} drawing
 * @param {number | null} id
 */
export function standIn(drawing, id) {
  return lineage(id).find((it) => drawing.stateBox(it)) ?? null;
}

/**
 * @param {Drawing} drawing
 * @param {Frame} moment
 */
function waits(drawing, moment) {
  const isActive = (/** @type {number | undefined} */ id) =>
    id === 0 || moment.states.some((it) => it.state === id && !it.isPaused);
  return moment.trials.flatMap(({ rule, needs }) => {
    const [box, shares] = [drawing.ruleBox(rule), needs.flatMap((it) => it.progress ?? [])];
    if (!box || shares.length === 0 || !isActive(drawing.machine.rules[rule]?.owner)) return [];
    const bar = { x: box.x, y: box.y + box.height - 1, height: 3, rx: 1.5 };
    return [
      svg("rect", { class: "wait-track", ...bar, width: box.width }),
      svg("rect", { class: "wait", ...bar, width: box.width * Math.min(...shares) }),
    ];
  });
}

/** @param {Drawing} drawing */
function problems(drawing) {
  return (state.chart?.problems ?? []).flatMap(({ level, message, states, rules }) => {
    const ids = states.map((path) => standIn(drawing, stateOf({ kind: "state", path })));
    const owner = (/** @type {number} */ id) =>
      standIn(drawing, drawing.machine.rules[id]?.owner ?? null);
    const boxes = [
      ...ids.map((id) => drawing.stateBox(id)),
      ...rules.map((id) => drawing.ruleBox(id) ?? drawing.stateBox(owner(id))),
    ];
    return boxes.flatMap((box) => {
      if (!box) return [];
      const place = {
        class: `problem ${level}`,
        transform: `translate(${box.x + box.width} ${box.y})`,
      };
      return svg(
        "g",
        place,
        svg("title", {}, message),
        svg("circle", { r: 8 }),
        svg("text", { y: 4 }, "!"),
      );
    });
  });
}

/** @param {Drawing} drawing */
function breakpoints(drawing) {
  return (state.breakpoints?.list ?? []).map(({ breakpoint, state: id = null, rule = null }) => {
    const box = drawing.stateBox(id) ?? drawing.ruleBox(rule);
    const kind = breakpoint.isEnabled ? "breakpoint" : "breakpoint disabled";
    return box && svg("circle", { class: kind, cx: box.x, cy: box.y, r: 5.5 });
  });
}
