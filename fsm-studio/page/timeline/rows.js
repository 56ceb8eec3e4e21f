// Draws the timeline's rows. `x` gives the pixel at which an update begins.

import { html, svg } from "../dom.js";
import { spelled } from "../widgets.js";

/** @typedef {(update: number) => number} Scale */

const HUES = 8;
const PLOT = { top: 4, bottom: 24 };
/** About the width of a letter of a lane's text. */
const LETTER = 6.3;

/**
 * @param {string} kind
 * @param {Child[]} title
 * @param {Child[]} shapes
 */
function row(kind, title, shapes) {
  return html(
    "div",
    { class: `track ${kind}` },
    html("span", { class: "title" }, title),
    svg("svg", {}, shapes),
  );
}

/** @param {string} name */
function titled(name) {
  return html("span", { class: "clip grow", title: name }, name);
}

/**
 * A state has the same colour in every run.
 * @param {string} name
 */
function hue(name) {
  return [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7) % HUES;
}

/**
 * @param {Timeline} timeline
 * @param {Scale} x
 */
export function axis({ ticks, reloads, from, to }, x) {
  const tick = (/** @type {[number, number]} */ [update, seconds]) =>
    svg(
      "g",
      { transform: `translate(${x(update)})` },
      svg("path", { d: "M0 8v12" }),
      svg("text", { x: 4, y: 14 }, `${spelled(seconds)} s`),
    );
  const reload = (/** @type {number} */ update) =>
    svg(
      "path",
      { class: "reload", d: `M${x(update) - 5} 12h10l-5 8z` },
      svg("title", {}, "The machine was reloaded"),
    );
  return row(
    "axis",
    [],
    [...ticks.map(tick), ...reloads.filter((it) => it >= from && it <= to).map(reload)],
  );
}

/**
 * @param {Lane} lane
 * @param {Scale} x
 * @param {number} end The update after the last one that is drawn.
 */
export function lane({ name, points }, x, end) {
  const spans = points.map(([start, path], position) => {
    if (path === null) return null;
    const [left, leaf] = [x(start), path.split(".").at(-1) ?? ""];
    const width = Math.max(1, x(points[position + 1]?.[0] ?? end) - left - 1);
    const text = width > leaf.length * LETTER + 8 && svg("text", { x: left + 5, y: 15.5 }, leaf);
    const bar = svg("rect", { x: left, y: 3, width, height: 18, rx: 3 });
    return svg("g", { class: `hue-${hue(leaf)}` }, svg("title", {}, path), bar, text);
  });
  return row("lane", [titled(name.split(".").at(-1) ?? name)], spans);
}

/**
 * @param {"trigger" | "event"} kind
 * @param {Marks} marks
 * @param {Scale} x
 */
export function marks(kind, { name, updates }, x) {
  const shape = kind === "trigger" ? "m0 4l5 5l-5 5l-5 -5z" : "m0 4l5 9h-10z";
  const path = svg("path", { d: updates.map((it) => `M${x(it)} 0${shape}`).join("") });
  return row(`marks ${kind}`, [titled(name), html("span", { class: "hint" }, kind)], [path]);
}

/**
 * @param {Plot} plot
 * @param {Scale} x
 * @param {number} end
 * @param {Param | undefined} param
 * @param {Value | undefined} current
 */
export function plot({ name, points }, x, end, param, current) {
  const height = (/** @type {Value} */ value) =>
    param?.kind === "enum" ? param.values.indexOf(String(value)) : Number(value);
  const known = points.flatMap(([update, value]) =>
    Number.isFinite(height(value)) ? [{ update, y: height(value) }] : [],
  );
  const heights = [...known.map((it) => it.y), ...(param?.kind === "bool" ? [0, 1] : [0])];
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const y = (/** @type {number} */ it) =>
    (PLOT.bottom - ((it - low) / (high - low || 1)) * (PLOT.bottom - PLOT.top)).toFixed(1);
  const title = [titled(name), html("span", { class: "hint clip" }, spelled(current))];
  const first = known[0];
  if (!first) return row("plot", title, []);
  const steps = known.map((it) => `H${x(it.update)}V${y(it.y)}`).join("");
  const line = `M${x(first.update)} ${y(first.y)}${steps}H${x(end)}`;
  const area = `${line}V${y(0)}H${x(first.update)}z`;
  return row("plot", title, [
    svg("path", { class: "area", d: area }),
    svg("path", { class: "curve", d: line }),
  ]);
}
