// The results of the machine's tests and proofs.

import { html } from "../dom.js";
import { attempt, choose } from "../model/actions.js";
import { ask } from "../model/api.js";
import { fileKey } from "../model/derived.js";
import { state, update } from "../model/store.js";
import { button, code, empty } from "../widgets.js";

const VERDICTS = ["passed", "proved", "failed", "refuted", "unknown"];

export function tests() {
  const [machine, { file, results }] = [
    fileKey(),
    state.tests ?? { file: null, results: undefined },
  ];
  if (!machine)
    return [
      empty(
        "There are no tests to run",
        "They go beside a machine's file, and this one has none here.",
      ),
    ];
  if (!file) return [];
  if (!results) {
    return [
      empty(
        "This machine has no tests yet",
        "Play a run and press Export as test, or write them in ",
        code(file),
        ".",
      ),
    ];
  }
  const counts = VERDICTS.map((word) => [
    results.cases.filter((it) => it.verdict === word).length,
    word,
  ]);
  const tally = counts.flatMap(([count, word]) => (count ? `${count} ${word}` : [])).join(", ");
  const again = button("Run again", () => attempt(() => ask("tests", { machine, again: true })), {
    disabled: !results.isDone,
  });
  return [
    html(
      "div",
      { class: "top" },
      html("strong", { class: "grow", role: "status" }, results.isDone ? tally : "Running…"),
      again,
    ),
    html("p", { class: "hint" }, results.coverage ? covered(results.coverage) : file),
    ...results.errors.map((it) => html("pre", { class: "error" }, it)),
    ...results.cases.map((it, position) => outcome(machine, it, position)),
  ];
}

/** @param {Coverage} coverage */
function covered({ states, rules }) {
  const share = (/** @type {number[]} */ counts) =>
    `${counts.filter(Boolean).length} of ${counts.length}`;
  const sums = `The tests cover ${share(states.slice(1))} states, and ${share(rules)} transitions and reactions.`;
  return `${sums} The chart has what they miss in red dashes.`;
}

/**
 * @param {string} machine
 * @param {TestCase} it
 * @param {number} position
 */
function outcome(
  machine,
  { name, verdict, location, details, assumptions, hasScenario },
  position,
) {
  const open = () =>
    attempt(async () => {
      choose(await ask("openResult", { machine, case: position }), name);
      // Coverage would hide what is active.
      update({ tab: "history" });
    });
  const word = html("span", { class: `verdict ${verdict}` }, verdict ?? "waiting");
  const isBad = !!verdict && verdict !== "passed" && verdict !== "proved";
  return html(
    "details",
    { class: "card", open: isBad, "data-key": `${name} ${verdict}` },
    html("summary", { class: "top" }, html("span", { class: "grow name" }, name), word),
    hasScenario && html("div", { class: "actions" }, button("Open in the timeline", open)),
    details.map((it) => html(it.includes("\n") ? "pre" : "p", {}, it)),
    assumptions.length > 0 && html("p", { class: "hint" }, `Assuming: ${assumptions.join("; ")}`),
    html("p", { class: "hint place" }, location),
  );
}
