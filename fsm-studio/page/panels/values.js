// The parameters, each with the control that fits it, and the formulas.

import { control, html } from "../dom.js";
import { give } from "../model/actions.js";
import { fileKey, frame, isControllable, machine } from "../model/derived.js";
import { state, update } from "../model/store.js";
import { button, code, empty, iconButton, spelled } from "../widgets.js";

/** What each trigger is to carry when it is next fired. @type {Map<string, Value>} */
const loads = new Map();

export function values() {
  const [shown, moment] = [machine(), frame()];
  const heading = html("h2", {}, "Parameters", html("span", { class: "hint" }, effectOfChanges()));
  if (!shown?.canRun) return [heading];
  if (shown.params.length + shown.formulas.length === 0) {
    return [
      heading,
      empty("This machine has none", "Declare them under ", code("parameters"), "."),
    ];
  }
  const params = shown.params.map((param, id) => row(param, moment?.values[id] ?? param.default));
  const formulas = shown.formulas.map((it, id) =>
    html("div", { class: "value" }, label(it), html("output", {}, spelled(moment?.formulas[id]))),
  );
  const list = html(
    "fieldset",
    { "data-key": shown.shape },
    params,
    formulas.length > 0 && html("h3", {}, "Formulas"),
    formulas,
  );
  return [heading, html("div", { class: "scroll" }, list)];
}

function effectOfChanges() {
  if (!isControllable()) return "";
  if (state.subject?.kind === "agent") return "Overrides the game";
  return state.at === null ? "" : "Editing drops the rest";
}

/** @param {{ name: string, description: string, line: Line | null }} it */
function label({ name, description, line }) {
  const props = { class: "plain clip", title: description || name, tabindex: -1 };
  return button(name, () => fileKey() && line && update({ source: line }), props);
}

/**
 * @param {Param} param
 * @param {Value} value
 */
function row(param, value) {
  const { name, kind } = param;
  const isOverridden = !!state.sight?.overrides?.includes(name);
  const release = () => give({ kind: "release", param: name });
  const set = (/** @type {Value} */ value) => give({ kind: "set", param: name, value });
  const controls =
    kind === "trigger"
      ? trigger(param, value === true)
      : [slider(param, value, set), field(param, value, set)];
  const pin = isOverridden && iconButton("pin", `Stop overriding ${name}`, release);
  const title = html("span", { class: "title" }, label(param), pin);
  return html("div", { class: isOverridden ? "value overridden" : "value" }, title, controls);
}

/**
 * @param {Param} param
 * @param {boolean} isFired
 */
function trigger({ name, carries }, isFired) {
  const carried = machine()?.params[carries ?? -1];
  const load = () => (carried ? (loads.get(name) ?? carried.default) : null);
  const fire = button(
    isFired ? "Fired" : "Fire",
    () => give({ kind: "fire", param: name, value: load() }),
    {
      class: isFired ? "fire fired" : "fire",
      "aria-label": `Fire ${name}`,
      disabled: !isControllable(),
    },
  );
  const labelled = carried && { ...carried, name: `${carried.name} for ${name}` };
  return [labelled && field(labelled, load() ?? 0, (value) => loads.set(name, value)), fire];
}

/**
 * @param {Param} param
 * @param {Value} value
 * @param {(value: Value) => unknown} set
 */
function field({ name, kind, values, min, max }, value, set) {
  const shared = { "aria-label": name, title: name, disabled: !isControllable() };
  /** @param {(input: HTMLInputElement) => Value | null} read */
  const onchange = (read) => (/** @type {Event} */ event) => {
    const value = read(control(event));
    if (value !== null) set(value);
  };
  if (kind === "bool") {
    const props = { type: "checkbox", role: "switch", checked: value === true };
    return html("input", { ...shared, ...props, onchange: onchange((it) => it.checked) });
  }
  if (kind === "enum") {
    const options = values.map((it) => html("option", { value: it }, it));
    return html("select", { ...shared, value, onchange: onchange((it) => it.value) }, options);
  }
  const isNumber = typeof value === "number";
  return html("input", {
    ...shared,
    type: "number",
    step: kind === "int" ? 1 : "any",
    min: kind === "timer" ? 0 : min,
    max,
    value: isNumber ? spelled(value) : "",
    placeholder: isNumber ? null : value,
    onchange: onchange((it) => (it.value === "" ? null : it.valueAsNumber)),
  });
}

/**
 * Its range is the parameter's bounds. Failing those, it takes in all that the machine compares
 * the parameter with.
 * @param {Param} param
 * @param {Value} value
 * @param {(value: Value) => unknown} set
 */
function slider(param, value, set) {
  if (param.kind === "bool" || param.kind === "enum") return null;
  const isNumber = (/** @type {unknown} */ it) => typeof it === "number";
  const marks = [0, param.default, ...param.thresholds].filter(isNumber);
  const [low, high] = [Math.min(...marks), Math.max(...marks)];
  const reach = (/** @type {number} */ end) =>
    end === param.default ? end : Math.sign(end) * Math.ceil(Math.abs(end) * 1.5);
  const min = isNumber(param.min) ? param.min : reach(low);
  const max = isNumber(param.max) ? param.max : Math.max(high > 0 ? reach(high) : 10, min + 1);
  return html("input", {
    type: "range",
    min,
    max,
    step: param.kind === "int" ? 1 : 10 ** Math.floor(Math.log10((max - min || 1) / 50)),
    value: Number(value),
    "aria-label": `${param.name} slider`,
    disabled: !isControllable(),
    oninput: (/** @type {Event} */ event) => set(control(event).valueAsNumber),
  });
}
