// The small pieces that several panels have.

import { html, svg } from "./dom.js";
import { update } from "./model/store.js";

const ICONS = {
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M5.2 3v10M10.8 3v10",
  step: "M3.5 3.5v9L10 8zM12.8 3.5v9",
  back: "M12.5 3.5v9L6 8zM3.2 3.5v9",
  restart: "M3 8a5 5 0 1 0 1.6-3.7L3 5.8M3 2.5v3.3h3.3",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  follow: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 4a4 4 0 1 0 .01 0",
  fold: "M4.5 2.5L8 6l3.5-3.5M4.5 13.5L8 10l3.5 3.5",
  unfold: "M4.5 6L8 2.5 11.5 6M4.5 10L8 13.5 11.5 10",
  code: "M5.5 4L2 8l3.5 4M10.5 4L14 8l-3.5 4",
  theme: "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z",
  keys: "M1.5 4h13v8h-13zM5 9.5h6M4.5 6.8h.01M8 6.8h.01M11.5 6.8h.01",
  save: "M8 2v8M4.8 7L8 10.2 11.2 7M3 13.5h10",
  test: "M6 2h4M6.5 2v4.5L3 13.5h10L9.5 6.5V2",
  pin: "M8 10.5V14M4 10.5h8L10.2 7.5V2.5H5.8v5z",
  check: "M3.5 8.5l3 3 6-7",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * @param {Child | Child[]} content
 * @param {() => unknown} act
 * @param {Props} props
 */
export function button(content, act, props = {}) {
  return html("button", { type: "button", onclick: () => void act(), ...props }, content);
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} act
 * @param {Props & { key?: string }} props `key` is its shortcut.
 */
export function iconButton(name, label, act, { key, ...props } = {}) {
  const title = key ? `${label} (${key})` : label;
  return button(icon(name), act, { class: "quiet square", "aria-label": label, title, ...props });
}

/**
 * Says why there is nothing to show, and what to do about it.
 * @param {string} title
 * @param {Child[]} advice
 */
export function empty(title, ...advice) {
  return html("div", { class: "empty" }, html("strong", {}, title), html("p", {}, advice));
}

/** @param {string} text */
export function code(text) {
  return html("code", {}, text);
}

/**
 * @template {string} T
 * @param {[T, Child[]][]} choices
 * @param {T} current
 * @param {(choice: T) => void} choose
 */
export function tabs(choices, current, choose) {
  const tab = (/** @type {[T, Child[]]} */ [choice, content]) =>
    button(content, () => choose(choice), { role: "tab", "aria-selected": choice === current });
  return html("div", { class: "tabs", role: "tablist" }, choices.map(tab));
}

/**
 * @param {number} count
 * @param {string} tone
 */
export function badge(count, tone = "") {
  return count > 0 && html("span", { class: `badge ${tone}` }, count.toLocaleString("en"));
}

/**
 * Leads to a line, if the project has its file.
 * @param {Line | null} line
 * @param {boolean} isReachable
 */
export function lineLink(line, isReachable = true) {
  if (!line) return null;
  const text = `${line.file}:${line.line}`;
  if (!isReachable) return html("span", { class: "place" }, text);
  return button(text, () => update({ source: line }), { class: "link place" });
}

/**
 * Gives a name such as `Patrol -> Chase` a real arrow.
 * @param {string} name
 */
export function arrowed(name) {
  return name.replace(" -> ", " → ");
}

/** @param {Value | undefined} value */
export function spelled(value) {
  const isLong = typeof value === "number" && !Number.isInteger(value);
  return String(isLong ? Number(value.toPrecision(5)) : (value ?? ""));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
