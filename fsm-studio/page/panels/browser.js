// The lists of machines and of agents.

import { control, html } from "../dom.js";
import { choose } from "../model/actions.js";
import { isEqual, state, update } from "../model/store.js";
import { badge, button, code, empty, icon, tabs } from "../widgets.js";

/** The height of an agent's row. Only the rows that are in sight exist. */
const ROW = 40;

export function browser() {
  const { files = [], games } = state.status ?? {};
  const choices = /** @type {[State["list"], Child[]][]} */ ([
    ["machines", ["Machines", badge(files.length)]],
    ["agents", ["Agents", badge(games?.agents ?? 0)]],
  ]);
  return [
    tabs(choices, state.list, (list) => update({ list })),
    ...(state.list === "agents" ? agents() : machines()),
  ];
}

function machines() {
  const row = (/** @type {Status["files"][0]} */ { key, errors, warnings }) => {
    /** @type {Subject} */
    const subject = { kind: "simulator", machine: key };
    const content = [
      html("span", { class: "grow clip" }, key),
      badge(errors, "error"),
      badge(warnings, "warning"),
    ];
    return button(content, () => choose(subject), {
      class: "row",
      "aria-current": isEqual(subject, state.subject),
    });
  };
  return [html("div", { class: "scroll list" }, (state.status?.files ?? []).map(row))];
}

function agents() {
  const { games } = state.status ?? {};
  if (!games?.count) {
    const advice = [
      "Add ",
      code("fsm-link"),
      " to your game and run a debug build. It connects by itself.",
    ];
    const port = location.port !== "7417" && [
      " Start it with ",
      code(`FSM_STUDIO_PORT=${location.port}`),
      ".",
    ];
    const trouble = games?.trouble && html("p", { class: "notice error" }, games.trouble);
    return [
      html(
        "div",
        { class: "scroll" },
        trouble,
        empty("No game is connected", ...advice, ...(port || [])),
      ),
    ];
  }
  const search = html("input", {
    type: "search",
    class: "filter",
    placeholder: "Name, machine or state",
    "aria-label": "Search the agents",
    value: state.query,
    oninput: (/** @type {Event} */ event) => update({ query: control(event).value, firstRow: 0 }),
  });
  const { total = 0, offset = 0, rows = [] } = state.agents ?? {};
  if (state.agents && total === 0) {
    const none = games.agents
      ? empty("No agent matches", "Try fewer words.")
      : empty("The game shows no agent yet", "Update one through a ", code("Tap"), ".");
    return [search, none];
  }
  const onscroll = (/** @type {Event} */ event) =>
    update({ firstRow: Math.max(0, Math.floor(control(event).scrollTop / ROW) - 5) });
  const style = `height: ${total * ROW}px; padding-top: ${offset * ROW}px`;
  const list = html("div", { style }, rows.map(agent));
  return [
    search,
    html("div", { id: "agents", class: "scroll list", "data-key": state.query, onscroll }, list),
  ];
}

/** @param {AgentRow} row */
function agent({ subject, name, machine, states, isOverridden }) {
  const leaves = states.map((it) => it.split(".").at(-1)).join(", ");
  const content = [
    html("span", { class: "clip name" }, name, isOverridden && icon("pin")),
    html("span", { class: "clip hint" }, `${machine} · ${leaves}`),
  ];
  return button(content, () => choose(subject, name), {
    id: `agent-${Object.values(subject).join("-")}`,
    class: "row agent",
    title: states.join("\n"),
    "data-key": JSON.stringify(subject),
    "aria-current": isEqual(subject, state.subject),
  });
}
