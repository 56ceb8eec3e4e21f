// Source text, in which each number is a field.

import { control, html } from "../dom.js";
import { setNumber } from "../model/actions.js";
import { state, update } from "../model/store.js";
import { iconButton } from "../widgets.js";

/**
 * A new revision replaces every field, so what was typed for one text is never sent for another.
 * @param {Listing} listing
 * @param {string} where Tells its fields from those of other listings.
 * @param {number} [marked] A line to stand out.
 */
export function lines(listing, where, marked) {
  const line = (/** @type {Piece[]} */ pieces, /** @type {number} */ position) => {
    const number = listing.start + position;
    const piece = (/** @type {Piece} */ it) =>
      it.kind === "number"
        ? field(listing, it, where, number)
        : html("span", { class: it.kind }, it.text);
    const gutter = html("span", { class: "gutter" }, String(number));
    return html(
      "div",
      { class: number === marked ? "line marked" : "line" },
      gutter,
      html("span", {}, pieces.map(piece)),
    );
  };
  return html(
    "div",
    { class: "listing", "data-key": `${listing.revision} ${listing.start}` },
    listing.lines.map(line),
  );
}

/**
 * @param {Listing} listing
 * @param {Piece} piece
 * @param {string} where
 * @param {number} line
 */
function field(listing, piece, where, line) {
  const fit = (/** @type {string} */ text) => `width: ${text.length + 0.8}ch`;
  return html("input", {
    id: `${where}-${piece.at}`,
    class: "number",
    inputmode: "decimal",
    autocomplete: "off",
    title: "Type a number and press Enter to change the file",
    "aria-label": `${piece.text} on line ${line}`,
    value: piece.text,
    style: fit(piece.text),
    oninput: (/** @type {Event} */ event) =>
      Object.assign(control(event), { style: fit(control(event).value) }),
    // Only Enter writes to the file. Leaving the field puts the old number back.
    onblur: (/** @type {Event} */ event) => Object.assign(control(event), { value: piece.text }),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const { value } = control(event);
      if (event.key === "Enter" && value !== piece.text) void setNumber(listing, piece, value);
    },
  });
}

export function source() {
  const { listing, source: wanted } = state;
  if (!listing || !wanted) return [];
  const close = iconButton("close", "Close the source", () => update({ source: null }));
  const heading = html("h2", {}, html("span", { class: "clip" }, listing.file), close);
  const marked = listing.file === wanted.file ? wanted.line : undefined;
  return [heading, html("div", { class: "scroll" }, lines(listing, "source", marked))];
}

let shown = "";

/** Goes to the line that was asked for, once. After that the user scrolls. */
export function scrollToMark() {
  const [line, wanted] = [document.querySelector("#source .marked"), JSON.stringify(state.source)];
  if (line && wanted !== shown) line.scrollIntoView({ block: "center", inline: "start" });
  if (line || !state.source) shown = wanted;
}
