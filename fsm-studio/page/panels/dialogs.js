// What appears in front of the rest: the two dialogs, and messages.

import { byId, control, html, render } from "../dom.js";
import { SHORTCUTS } from "../keys.js";
import { attempt, previewTest, tell } from "../model/actions.js";
import { ask } from "../model/api.js";
import { state, update, watch } from "../model/store.js";
import { button } from "../widgets.js";

const close = () => update({ dialog: null });

function keys() {
  const rows = SHORTCUTS.flatMap(({ shown, job }) =>
    job ? [html("dt", {}, html("kbd", {}, shown)), html("dd", {}, job)] : [],
  );
  return [
    html("h2", {}, "Keys"),
    html("dl", {}, rows),
    html(
      "p",
      { class: "hint" },
      "Drag or scroll to pan the chart. Hold Ctrl and scroll, or pinch, to zoom it or the timeline.",
    ),
    html("div", { class: "actions end" }, button("Close", close)),
  ];
}

/** @param {{ name: string, text: string, machine: string | null }} test */
function exporting({ name, text, machine }) {
  const [{ subject }, file] = [state, machine?.replace(/\.fsm$/i, ".test.lua")];
  const rename = (/** @type {Event} */ event) => previewTest(control(event).value);
  const copy = () => attempt(() => navigator.clipboard.writeText(text).then(() => tell("Copied.")));
  const add = async () => {
    const name = /** @type {HTMLInputElement} */ (byId("test-name")).value;
    if (!subject || !(await attempt(() => ask("addTest", { subject, name })))) return;
    tell(`Added to ${file}.`);
    update({ dialog: null, tab: "tests" });
  };
  return [
    html("h2", {}, "Export as a test"),
    html("p", { class: "hint" }, "The test gives the same inputs, and expects the same states."),
    html(
      "label",
      { class: "top" },
      "Name",
      html("input", { id: "test-name", class: "grow", value: name, oninput: rename }),
    ),
    html("pre", { tabindex: 0 }, text),
    html(
      "div",
      { class: "actions end" },
      button("Close", close),
      button("Copy", copy),
      file && button(`Add to ${file}`, add, { class: "primary" }),
    ),
  ];
}

export function startDialogs() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  dialog.addEventListener("close", close);
  watch(["dialog"], () => {
    const wanted = state.dialog;
    if (!wanted) return dialog.close();
    render(dialog, wanted.kind === "keys" ? keys() : exporting(wanted));
    if (!dialog.open) dialog.showModal();
  });

  const toast = byId("toast");
  let timer = 0;
  // As a popover it can be in front of a dialog too.
  toast.popover = "manual";
  watch(["toast"], () => {
    const { text = "", isError } = state.toast ?? {};
    render(toast, [
      text &&
        html("p", { class: isError ? "error" : "" }, text.charAt(0).toUpperCase() + text.slice(1)),
    ]);
    toast.hidePopover();
    clearTimeout(timer);
    if (!text) return;
    toast.showPopover();
    timer = setTimeout(() => update({ toast: null }), isError ? 8000 : 3000);
  });
}
