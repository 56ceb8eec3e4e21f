// The list of breakpoints, and the form for one on an expression.

import { control, html } from "../dom.js";
import { addBreakpoint, attempt } from "../model/actions.js";
import { ask } from "../model/api.js";
import { hitBreakpoint, machine } from "../model/derived.js";
import { state } from "../model/store.js";
import { arrowed, empty, iconButton } from "../widgets.js";

/** @param {Occasion} on */
export function occasionText(on) {
  if (on.kind === "state") return `enters ${on.path}`;
  if (on.kind === "expression") return on.text;
  return `takes ${arrowed(on.name)}${on.nth > 0 ? ` (number ${on.nth + 1})` : ""}`;
}

export function breakpoints() {
  const { list = [], trouble } = state.breakpoints ?? {};
  const none = empty(
    "No breakpoints",
    "Select a state or a transition and press B, or type a condition above.",
  );
  return [
    machine()?.canRun && form(),
    trouble && html("p", { class: "notice error" }, `Breakpoints are not being saved: ${trouble}.`),
    ...(list.length > 0 ? list.map(row) : [none]),
  ];
}

function form() {
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    const data = new FormData(form);
    const on = /** @type {const} */ ({ kind: "expression", text: String(data.get("text")).trim() });
    if (await addBreakpoint(on, data.has("only") ? state.title : null)) form.reset();
  };
  const number = machine()?.params.find((it) => it.kind === "float" || it.kind === "int");
  const text = html("input", {
    name: "text",
    class: "grow",
    required: true,
    autocomplete: "off",
    spellcheck: "false",
    placeholder: number ? `${number.name} < 20` : `inState(${machine()?.states[1]?.name})`,
    "aria-label": "Break when",
  });
  const only = html(
    "label",
    { class: "hint" },
    html("input", { type: "checkbox", name: "only" }),
    ` Only for ${state.title}`,
  );
  return html(
    "form",
    { onsubmit },
    html("h3", {}, "Break when"),
    html("div", { class: "top" }, text, html("button", { type: "submit" }, "Add")),
    state.subject?.kind === "agent" && only,
  );
}

/** @param {BreakpointRow} row */
function row({ id, breakpoint, problem }) {
  const text = occasionText(breakpoint.on);
  const onchange = (/** @type {Event} */ event) => {
    const changed = { ...breakpoint, isEnabled: control(event).checked };
    void attempt(() => ask("putBreakpoint", { breakpoint: changed, machine: null }));
  };
  return html(
    "div",
    { class: hitBreakpoint()?.id === id ? "card hit" : "card", "data-key": id },
    html(
      "div",
      { class: "top" },
      html("input", {
        type: "checkbox",
        checked: breakpoint.isEnabled,
        "aria-label": text,
        onchange,
      }),
      html("span", { class: "grow name" }, text),
      iconButton("close", `Remove: ${text}`, () => attempt(() => ask("removeBreakpoint", { id }))),
    ),
    html("p", { class: "hint" }, `${breakpoint.machine}, ${breakpoint.agent ?? "all agents"}`),
    problem && html("p", { class: "error" }, `It cannot be hit: ${problem}`),
  );
}
