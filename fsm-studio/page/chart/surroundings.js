// What is around the chart: its tools, its notices, its problems, and what stands in for it.

import { control, html } from "../dom.js";
import { choose, refold, toggleSource } from "../model/actions.js";
import {
  fileKey,
  frame,
  hitBreakpoint,
  machine,
  matches,
  rulePart,
  statePart,
} from "../model/derived.js";
import { isEqual, state, update } from "../model/store.js";
import { occasionText } from "../panels/breakpoints.js";
import { button, code, counted, empty, iconButton, lineLink } from "../widgets.js";
import { camera, fitChart, goTo } from "./chart.js";

function found() {
  const { states, rules } = matches();
  return [...states.map(statePart), ...rules.map(rulePart)];
}

/** @param {KeyboardEvent} event */
function nextMatch(event) {
  if (event.key !== "Enter") return;
  const parts = found();
  const current = parts.findIndex((it) => isEqual(it, state.selection));
  const part = parts.at((event.shiftKey ? Math.max(current, 0) - 1 : current + 1) % parts.length);
  if (part) goTo(part);
}

export function chartTools() {
  const { states, rules } = matches();
  const boxes = (machine()?.states ?? []).filter((it) => it.hasChildren && it.path);
  const search = html("input", {
    id: "search",
    type: "search",
    placeholder: "Search the chart  /",
    "aria-label": "Search the chart",
    value: state.search,
    oninput: (/** @type {Event} */ event) => update({ search: control(event).value }),
    onkeydown: nextMatch,
  });
  const count = states.length + rules.length;
  return [
    search,
    html(
      "span",
      { class: "hint grow" },
      state.search && (count ? `${count} found. Enter goes there` : "Nothing found"),
    ),
    iconButton("fold", "Fold all", () => refold(() => boxes.map((it) => it.path)), {
      disabled: !boxes.length,
    }),
    iconButton("unfold", "Unfold all", () => refold(() => []), {
      disabled: !state.chart?.folded?.length,
    }),
    iconButton("minus", "Zoom out", () => camera.zoom(0.8), { key: "-" }),
    iconButton("plus", "Zoom in", () => camera.zoom(1.25), { key: "+" }),
    iconButton("fit", "Show the whole chart", fitChart, { key: "0" }),
    iconButton(
      "follow",
      "Follow the active state",
      () => update({ isFollowing: !state.isFollowing }),
      {
        "aria-pressed": state.isFollowing,
      },
    ),
    iconButton("code", "Source", toggleSource, {
      key: "S",
      "aria-pressed": !!state.source,
      disabled: !fileKey(),
    }),
  ];
}

/**
 * @param {string} tone
 * @param {Child[]} content
 */
function notice(tone, ...content) {
  return html("p", { class: `notice ${tone}` }, content);
}

function departure() {
  if (state.subject?.kind !== "agent" || !state.sight || state.sight.overrides) return null;
  const heir = state.agents?.rows.find(
    (it) => it.name === state.title && !isEqual(it.subject, state.subject),
  );
  const link =
    heir &&
    button(`Watch the new ${heir.name}`, () => choose(heir.subject, heir.name), { class: "link" });
  return notice("", "This agent has left the game. You can still rewind it. ", link);
}

export function notices() {
  const [hit, shown] = [hitBreakpoint(), machine()];
  const hasErrors = state.chart?.problems.some((it) => it.level === "error");
  const version = shown?.canRun
    ? "its last version without them"
    : "what could be understood of it";
  return [
    hit && notice("hit", `Stopped at a breakpoint: ${occasionText(hit.breakpoint.on)}.`),
    departure(),
    hasErrors && shown && notice("error", `The file has errors. This is ${version}.`),
    frame()?.differs &&
      notice("", "At this moment, the agent ran another version of the file than the one drawn."),
    shown?.isForeign &&
      notice("", "No file here matches this machine, so it is drawn from its compiled form."),
  ];
}

export function chartEmpty() {
  const { chart, status, subject } = state;
  if (state.contact === "refused") {
    return [
      empty(
        "This page has no valid token",
        "Open the address that ",
        code("fsm studio"),
        " printed.",
      ),
    ];
  }
  if (status && !subject) {
    const where = status.directory || ".";
    return [
      empty(
        "There is no machine here yet",
        "Save a ",
        code(".fsm"),
        ` file in ${where}, and it will appear.`,
      ),
    ];
  }
  if (chart && !chart.machine) {
    return [
      empty(
        "This file cannot be drawn yet",
        "Mend the error below and save. The chart will appear.",
      ),
    ];
  }
  if (chart?.refusal && !chart.svg) {
    return [empty("There is too much to draw", `Fold some states: ${chart.refusal}.`)];
  }
  return [];
}

export function problems() {
  const list = state.chart?.problems ?? [];
  if (list.length === 0) return [];
  const row = (/** @type {Problem} */ { level, message, help, line, states, rules }) => {
    const [path, rule] = [states[0], rules[0]];
    const show = () => {
      if (rule !== undefined) goTo(rulePart(rule));
      else if (path) goTo({ kind: "state", path });
      else update({ source: line });
    };
    const text = [message, help && html("span", { class: "hint" }, ` ${help}`)];
    return html(
      "li",
      { class: level },
      button(text, show, { class: "plain grow" }),
      lineLink(line),
    );
  };
  const errors = list.filter((it) => it.level === "error").length;
  const counts = [
    errors && counted(errors, "error"),
    errors < list.length && counted(list.length - errors, "warning"),
  ];
  const summary = html("summary", {}, counts.filter(Boolean).join(", "));
  return [
    html(
      "details",
      { open: errors > 0, "data-key": errors > 0 },
      summary,
      html("ul", {}, list.map(row)),
    ),
  ];
}
