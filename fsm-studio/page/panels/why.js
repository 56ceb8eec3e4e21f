// What the agent is waiting for, and all about the selected state or transition.

import { goTo } from "../chart/chart.js";
import { html } from "../dom.js";
import { give, select, toggleBreakpoint } from "../model/actions.js";
import {
  breakpointsOn,
  fileKey,
  frame,
  isControllable,
  machine,
  ruleOf,
  rulePart,
  stateOf,
  statePart,
} from "../model/derived.js";
import { state } from "../model/store.js";
import { arrowed, button, empty, icon, iconButton, lineLink } from "../widgets.js";
import { lines } from "./listing.js";

export function why() {
  const [shown, id, rule] = [machine(), stateOf(state.selection), ruleOf(state.selection)];
  const [selectedState, selectedRule] = [shown?.states[id ?? -1], shown?.rules[rule ?? -1]];
  if (!shown) return [];
  if (id !== null && selectedState) return aboutState(shown, id, selectedState);
  if (rule !== null && selectedRule) return aboutRule(shown, rule, selectedRule);
  return overview(shown);
}

/** @param {Machine} shown */
function overview(shown) {
  const moment = frame();
  if (!moment)
    return [empty("Nothing is running", "Select a state or a transition to read about it.")];
  const leaves = moment.states.filter((it) => !shown.states[it.state]?.hasChildren);
  const leaf = (/** @type {Frame["states"][0]} */ it) => {
    const path = html("span", { class: "grow clip" }, shown.states[it.state]?.path);
    const time = html(
      "span",
      { class: "hint" },
      `${it.isPaused ? "paused at " : ""}${it.seconds.toFixed(2)} s`,
    );
    return button([path, time], () => goTo(statePart(it.state)), {
      class: it.isPaused ? "row leaf paused" : "row leaf",
    });
  };
  const cards = moment.trials.map((it) => card(shown, it.rule));
  return [
    description(shown.states[0]?.description),
    html("h3", {}, "In"),
    ...leaves.map(leaf),
    html("h3", {}, "Checking"),
    ...(cards.length > 0
      ? cards
      : [html("p", { class: "hint" }, "No transition leads out of here.")]),
  ];
}

/**
 * @param {Machine} shown
 * @param {number} id
 * @param {ChartState} it
 */
function aboutState(shown, id, it) {
  const entered = frame()?.states.find((other) => other.state === id);
  const standing = entered
    ? `${entered.isPaused ? "Paused after" : "Active for"} ${entered.seconds.toFixed(2)} s`
    : "Not active";
  const force = button("Force", () => give({ kind: "force", state: it.path }), {
    title: "Send the agent to this state",
    disabled: !isControllable(),
  });
  const rules = [...shown.rules.keys()].filter((rule) => shown.rules[rule]?.owner === id);
  const inside = [...shown.states.entries()].filter(([, child]) => child.parent === id);
  return [
    heading(it.path, it.line),
    description(it.description),
    html("p", { class: "hint" }, frame() && standing),
    html("div", { class: "actions" }, force, breakButtons(statePart(id))),
    it.doings.length > 0 &&
      html(
        "ul",
        { class: "doings" },
        it.doings.map((doing) => html("li", {}, doing)),
      ),
    rules.length > 0 && html("h3", {}, "Its transitions and reactions"),
    ...rules.map((rule) => card(shown, rule)),
    inside.length > 0 && html("h3", {}, "Inside it"),
    ...inside.map(([child, { title }]) =>
      button(title, () => goTo(statePart(child)), { class: "row" }),
    ),
  ];
}

/**
 * @param {Machine} shown
 * @param {number} id
 * @param {Rule} it
 */
function aboutRule(shown, id, it) {
  const trial = frame()?.trials.find((other) => other.rule === id);
  const owner = shown.states[it.owner]?.path;
  const isOwnerActive =
    !owner || frame()?.states.some((other) => other.state === it.owner && !other.isPaused);
  const idle = isOwnerActive
    ? "It is not checked at this moment."
    : `It is not checked, since ${owner} is not active.`;
  const excerpts = state.excerpt ?? [];
  const excerpt = (/** @type {Listing} */ listing, /** @type {number} */ position) => [
    listing.file !== excerpts[0]?.file && html("p", { class: "hint" }, listing.file),
    lines(listing, `excerpt-${position}`),
  ];
  return [
    heading(arrowed(it.name), it.line),
    description(it.description),
    html(
      "div",
      { class: "card" },
      trial
        ? [verdict(trial), ...findings(trial)]
        : [requirements(it), frame() && html("p", { class: "hint" }, idle)],
    ),
    html("div", { class: "actions" }, !it.isReaction && breakButtons(rulePart(id))),
    excerpts.length > 0 && html("h3", {}, "Tune its numbers"),
    html("div", { class: "excerpts" }, excerpts.flatMap(excerpt)),
  ];
}

/**
 * @param {string} title
 * @param {Line | null} line
 */
function heading(title, line) {
  const close = iconButton("close", "Clear the selection", () => select(null), { key: "Esc" });
  return html(
    "div",
    { class: "heading" },
    html("h2", {}, html("span", {}, title), close),
    lineLink(line, !!fileKey()),
  );
}

/** @param {string | undefined} text */
function description(text) {
  return html("p", { class: "description" }, text);
}

/** @param {Part} part */
function breakButtons(part) {
  const toggle = (/** @type {string} */ text, /** @type {string | null} */ agent) =>
    button(text, () => toggleBreakpoint(part, agent), {
      class: "break",
      "aria-pressed": breakpointsOn(part).some((it) => it.breakpoint.agent === agent),
      disabled: !machine()?.canRun,
    });
  if (state.subject?.kind !== "agent") return [toggle("Break here", null)];
  return [toggle("Break for all", null), toggle("For this agent", state.title)];
}

/**
 * @param {Machine} shown
 * @param {number} id
 */
function card(shown, id) {
  const [rule, trial] = [shown.rules[id], frame()?.trials.find((it) => it.rule === id)];
  if (!rule) return null;
  // Only the last part of each path, since the chart shows where they are.
  const short = arrowed(rule.name).replace(/[^\s.]+\.(?=\S)/g, "");
  const name = button(short, () => goTo(rulePart(id)), {
    class: "plain grow name",
    title: arrowed(rule.name),
  });
  const top = html("div", { class: "top" }, name, trial && verdict(trial));
  return html("div", { class: "card" }, top, trial ? findings(trial) : requirements(rule));
}

/** @param {Rule} rule */
function requirements(rule) {
  return html("p", { class: "requirements" }, rule.label.join("\n"));
}

/** @param {Trial} trial */
function verdict({ verdict, isPast }) {
  const words = {
    passes: isPast ? "passed" : "will pass",
    blocked: "waiting",
    overruled: "overruled",
  };
  return html("span", { class: `verdict ${verdict}` }, words[verdict]);
}

/** @param {Trial} trial */
function findings({ verdict, reason, needs }) {
  const need = (/** @type {Need} */ { text, isMet, readings, progress }) =>
    html(
      "li",
      { class: isMet ? "met" : "unmet" },
      html(
        "span",
        { class: "tick", role: "img", "aria-label": isMet ? "met" : "not met" },
        isMet && icon("check"),
      ),
      html("span", { class: "text" }, text),
      html("span", { class: "hint readings" }, readings.join(", ")),
      progress !== null && html("progress", { value: progress }),
    );
  return [
    html("ul", { class: "needs" }, needs.map(need)),
    verdict === "overruled" && html("p", { class: "hint" }, arrowed(reason)),
  ];
}
