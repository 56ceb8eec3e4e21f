// Keeps the state's copies of what the server knows up to date.

import { choose } from "./actions.js";
import { ask } from "./api.js";
import { fileKey, ruleOf, wantedKey } from "./derived.js";
import { isEqual, state, update, watch } from "./store.js";

/** More than the list of agents has room for. */
export const ROWS = 40;

/**
 * @template {keyof Api} Name
 * @typedef {object} Resource
 * @property {() => Api[Name][0] | null} args `null` while it is not needed.
 * @property {() => unknown} [about] An answer is dropped if this has changed since it was asked for.
 * @property {() => unknown} [stamp] It is asked for again when this changes.
 * @property {() => number | false} [every] It is also asked for again after so many milliseconds.
 * @property {(answer: Api[Name][1] | null) => void} take `null` if it is not needed, or was refused.
 */

/**
 * Has at most one request for `name` under way, so a slow server is never flooded.
 * @template {keyof Api} Name
 * @param {Name} name
 * @param {Resource<Name>} resource
 */
function follow(name, { args, about = () => null, stamp = () => null, every = () => false, take }) {
  let asked = "";
  let isBusy = false;
  let timer = 0;
  const check = async () => {
    const [wanted, topic] = [args(), about()];
    const question = JSON.stringify([wanted, stamp()]);
    if (isBusy || question === asked) return;
    clearTimeout(timer);
    [asked, isBusy] = [question, true];
    const answer = wanted && (await ask(name, wanted).catch(() => null));
    isBusy = false;
    if (!isEqual(topic, about())) asked = "";
    else if (state.contact === "good") take(answer);
    const wait = state.contact === "good" ? wanted && every() : 1000;
    if (wait) timer = setTimeout(again, wait);
    void check();
  };
  const again = () => {
    asked = "";
    void check();
  };
  watch("all", check);
}

/** @param {Status | null} status */
function takeStatus(status) {
  const [before, hit] = [state.status?.games, status?.games.hit];
  update({ status });
  if (!status) return;
  if (status.games.count > 0 && !before?.count) update({ list: "agents" });
  if (hit && !isEqual(hit, before?.hit)) {
    choose(hit.subject, hit.name);
    update({ list: "agents", at: null });
  }
  const { subject } = state;
  const isGone =
    subject?.kind === "simulator" && !status.files.some((it) => it.key === subject.machine);
  const remembered = status.files.find((it) => it.key === sessionStorage.getItem("machine"));
  const first = remembered ?? status.files[0];
  if (first && (!subject || isGone)) choose({ kind: "simulator", machine: first.key });
  else if (isGone) choose(null);
}

export function startSync() {
  const revision = () => state.status?.revision;
  follow("status", {
    args: () => ({}),
    stamp: () => state.edits,
    every: () => 200,
    take: takeStatus,
  });
  follow("chart", {
    args: () => {
      const machine = wantedKey();
      return machine ? { machine, folded: state.folded[machine] ?? null } : null;
    },
    about: wantedKey,
    stamp: revision,
    // The last chart stays while the first report of an agent is on its way.
    take: (chart) => (chart || !state.subject) && update({ chart }),
  });
  follow("look", {
    args: () => state.subject && { subject: state.subject, at: state.at, window: state.window },
    about: () => state.subject,
    stamp: () => [revision(), state.edits],
    every: () => state.subject?.kind === "agent" && 80,
    take: (sight) => update({ sight }),
  });
  follow("source", {
    args: () => {
      const machine = fileKey();
      return machine && state.source ? { machine, ...state.source } : null;
    },
    about: fileKey,
    stamp: revision,
    take: (listing) => update({ listing }),
  });
  follow("excerpt", {
    args: () => {
      const [machine, rule] = [fileKey(), ruleOf(state.selection)];
      return machine && rule !== null ? { machine, rule } : null;
    },
    about: () => state.selection,
    stamp: revision,
    take: (excerpt) => update({ excerpt }),
  });
  follow("tests", {
    args: () => {
      const machine = fileKey();
      return machine && state.tab === "tests" ? { machine, again: false } : null;
    },
    about: fileKey,
    stamp: () => [revision(), state.edits],
    every: () => (state.tests?.results?.isDone === false ? 150 : 700),
    take: (tests) => update({ tests }),
  });
  follow("agents", {
    args: () =>
      state.status?.games.count
        ? { query: state.query, offset: state.firstRow, count: ROWS }
        : null,
    stamp: () => state.edits,
    every: () => 300,
    take: (agents) => update({ agents }),
  });
  follow("breakpoints", {
    args: () => ({ machine: state.chart?.key ?? null }),
    stamp: () => [revision(), state.status?.breakpoints],
    take: (breakpoints) => update({ breakpoints }),
  });
}
