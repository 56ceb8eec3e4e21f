// What follows from the state.

import { isEqual, state } from "./store.js";

/** The key of the machine that is to be drawn. */
export function wantedKey() {
  const own = state.subject?.kind === "simulator" ? state.subject.machine : null;
  return state.sight?.frame?.machine ?? own;
}

/** The machine that is drawn. */
export function machine() {
  return state.chart?.machine ?? null;
}

/** Its key, if it is in a file of the project. */
export function fileKey() {
  return state.chart && !state.chart.machine?.isForeign ? state.chart.key : null;
}

/** The moment that is shown, if its numbers are those of the chart. */
export function frame() {
  const shown = state.sight?.frame;
  return shown && shown.shape === machine()?.shape ? shown : null;
}

/** Whether the subject takes inputs. */
export function isControllable() {
  return state.subject?.kind === "simulator" ? !!frame() : !!state.sight?.overrides;
}

/** @param {number} id */
export function statePart(id) {
  return /** @type {Part} */ ({ kind: "state", path: machine()?.states[id]?.path ?? "" });
}

/** @param {number} id */
export function rulePart(id) {
  const rules = machine()?.rules ?? [];
  const name = rules[id]?.name ?? "";
  const nth = rules.slice(0, id).filter((it) => it.name === name).length;
  return /** @type {Part} */ ({ kind: "transition", name, nth });
}

/**
 * The number of `part` in the chart, if it is a state that exists.
 * @param {Part | null} part
 */
export function stateOf(part) {
  if (part?.kind !== "state") return null;
  const id = machine()?.states.findIndex((it) => it.path === part.path) ?? -1;
  return id > 0 ? id : null;
}

/**
 * The same for a transition or a reaction.
 * @param {Part | null} part
 */
export function ruleOf(part) {
  if (part?.kind !== "transition") return null;
  const rules = [...(machine()?.rules.entries() ?? [])];
  return rules.filter(([, it]) => it.name === part.name)[part.nth]?.[0] ?? null;
}

/**
 * A state, and then each state around it.
 * @param {number | null} id
 * @returns {number[]}
 */
export function lineage(id) {
  return id ? [id, ...lineage(machine()?.states[id]?.parent ?? null)] : [];
}

/** The states and transitions that have each word of the search. */
export function matches() {
  const words = state.search.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {string[][]} texts */
  const among = (texts) =>
    texts.flatMap((parts, id) => {
      const text = parts.join(" ").toLowerCase();
      return words.length > 0 && words.every((word) => text.includes(word)) ? [id] : [];
    });
  const { states = [], rules = [] } = machine() ?? {};
  return {
    states: among(states.map((it) => (it.path ? [it.name, it.description, ...it.doings] : []))),
    rules: among(rules.map((it) => (it.isReaction ? [] : [it.description, ...it.label]))),
  };
}

/** @param {Occasion} occasion */
export function breakpointsOn(occasion) {
  const name = machine()?.states[0]?.name;
  const list = state.breakpoints?.list ?? [];
  return list.filter(
    ({ breakpoint }) => breakpoint.machine === name && isEqual(breakpoint.on, occasion),
  );
}

/** The breakpoint that has stopped the game or the simulator. */
export function hitBreakpoint() {
  const hit = state.status?.games.hit;
  const id =
    state.stoppedBy ?? (hit && isEqual(hit.subject, state.subject) ? hit.breakpoint : null);
  return state.breakpoints?.list.find((it) => it.id === id) ?? null;
}

/** What the tests have covered, while that is to be drawn. */
export function coverage() {
  const found = state.tab === "tests" ? state.tests?.results?.coverage : null;
  return found && found.shape === machine()?.shape ? found : null;
}
