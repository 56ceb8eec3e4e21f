// The changes around the moment that is shown, newest first.

import { html } from "../dom.js";
import { state } from "../model/store.js";
import { seek } from "../model/time.js";
import { arrowed, button, empty } from "../widgets.js";

export function history() {
  const moment = state.sight?.frame;
  if (!moment?.history.length) {
    return [
      empty("Nothing has happened yet", "Press Play. Each change is listed here with its reason."),
    ];
  }
  const row = (/** @type {Change} */ { update, seconds, summary, details }) => {
    const content = [
      html("span", { class: "hint" }, `${seconds.toFixed(2)} s, update ${update}`),
      html("span", {}, arrowed(summary)),
      details.length > 0 && html("span", { class: "hint" }, details.join("; ")),
    ];
    const kind = update > moment.update ? "row change later" : "row change";
    return button(content, () => seek(update), {
      class: kind,
      "aria-current": update === moment.update,
    });
  };
  return moment.history.toReversed().map(row);
}
