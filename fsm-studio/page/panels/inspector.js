// The panel on the right, which has four tabs.

import { html } from "../dom.js";
import { state, update } from "../model/store.js";
import { badge, tabs } from "../widgets.js";
import { breakpoints } from "./breakpoints.js";
import { history } from "./history.js";
import { tests } from "./tests.js";
import { why } from "./why.js";

export function inspector() {
  const choices = /** @type {[State["tab"], Child[]][]} */ ([
    ["why", ["Why"]],
    ["history", ["History"]],
    ["tests", ["Tests"]],
    ["breakpoints", ["Breakpoints", badge(state.breakpoints?.list.length ?? 0)]],
  ]);
  const content = { why, history, tests, breakpoints }[state.tab]();
  const key = state.tab === "why" ? JSON.stringify(state.selection) : state.tab;
  return [
    tabs(choices, state.tab, (tab) => update({ tab })),
    html("div", { class: "scroll padded", role: "tabpanel", "data-key": key }, content),
  ];
}
