// What the user can do, apart from moving in time.

import { ask, download, upload } from "./api.js";
import { breakpointsOn, fileKey, lineage, machine, ruleOf, stateOf } from "./derived.js";
import { isEqual, state, update } from "./store.js";

/** The server's limit. It would cut off a larger file before it could say why. */
const LARGEST_RECORDING = 32 << 20;

let queue = Promise.resolve(true);

/**
 * Makes a change on the server, after all earlier ones. A refusal is shown, and gives false.
 * @param {() => Promise<unknown>} change
 */
export function attempt(change) {
  queue = queue.then(change).then(
    () => true,
    (/** @type {Error} */ error) => {
      tell(error.message, true);
      return false;
    },
  );
  return queue.finally(() => update({ edits: state.edits + 1 }));
}

/**
 * @param {string} text
 * @param {boolean} isError
 */
export function tell(text, isError = false) {
  update({ toast: { text, isError } });
}

/**
 * @param {Subject | null} subject
 * @param {string} title
 */
export function choose(subject, title = "") {
  if (isEqual(subject, state.subject)) return;
  if (subject?.kind === "simulator") sessionStorage.setItem("machine", subject.machine);
  const window = { ...state.window, end: null, span: subject?.kind === "recording" ? null : 1200 };
  update({ subject, title, window, sight: null, at: null, isPlaying: false, stoppedBy: null });
}

/** @param {Part | null} selection */
export function select(selection) {
  if (!isEqual(selection, state.selection)) update({ selection, excerpt: null });
  if (selection && state.tab !== "tests") update({ tab: "why" });
  const line = selectedLine();
  if (line && state.source && fileKey()) update({ source: line });
}

function selectedLine() {
  const part =
    machine()?.states[stateOf(state.selection) ?? -1] ??
    machine()?.rules[ruleOf(state.selection) ?? -1];
  return part?.line;
}

export function toggleSource() {
  const file = fileKey();
  update({ source: state.source || !file ? null : (selectedLine() ?? { file, line: 1 }) });
}

/** @param {(folded: string[]) => string[]} change */
export function refold(change) {
  if (!state.chart) return;
  const { key, folded = [] } = state.chart;
  const [before, after] = [state.folded[key] ?? folded, change(state.folded[key] ?? folded)];
  if (!isEqual(before, after)) update({ folded: { ...state.folded, [key]: after } });
}

/** @param {number | null} id */
export function toggleFold(id) {
  const { path = "", hasChildren } = machine()?.states[id ?? -1] ?? {};
  if (hasChildren)
    refold((all) => (all.includes(path) ? all.filter((it) => it !== path) : [...all, path]));
}

/**
 * Unfolds whatever hides `part`.
 * @param {Part} part
 */
export function uncover(part) {
  const around = lineage(
    stateOf(part) ?? machine()?.rules[ruleOf(part) ?? -1]?.owner ?? null,
  ).slice(1);
  const paths = around.map((id) => machine()?.states[id]?.path);
  refold((all) => all.filter((it) => !paths.includes(it)));
}

/** @param {Input} input */
export function give(input) {
  const { subject, at } = state;
  if (!subject) return;
  update({ at: null, window: { ...state.window, end: null } });
  void attempt(() => ask("give", { subject, at, input }));
}

/**
 * @param {Listing} listing
 * @param {Piece} piece
 * @param {string} number
 */
export function setNumber({ file, revision }, piece, number) {
  const machine = fileKey() ?? "";
  return attempt(() => ask("setNumber", { machine, file, revision, offset: piece.at, number }));
}

/**
 * @param {Occasion} on
 * @param {string | null} agent
 */
export function addBreakpoint(on, agent = null) {
  const { key, states } = machine() ?? {};
  const breakpoint = { machine: states?.[0]?.name ?? "", agent, on, isEnabled: true };
  return attempt(() => ask("putBreakpoint", { breakpoint, machine: key ?? null }));
}

/**
 * @param {Part} part
 * @param {string | null} agent
 */
export function toggleBreakpoint(part, agent = null) {
  const known = breakpointsOn(part).find((it) => it.breakpoint.agent === agent);
  return known
    ? attempt(() => ask("removeBreakpoint", { id: known.id }))
    : addBreakpoint(part, agent);
}

/** @param {File | undefined} file */
export function openRecording(file) {
  if (!file) return;
  void attempt(async () => {
    if (file.size > LARGEST_RECORDING) throw new Error(`${file.name} is larger than 32 MiB`);
    choose(await upload(file), file.name);
  });
}

export function saveRecording() {
  const { subject, title } = state;
  if (!subject) return;
  void attempt(async () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await download(subject));
    link.download = `${(title || (machine()?.states[0]?.name ?? "run")).replace(/\.fsmrec$/, "")}.fsmrec`;
    link.click();
    URL.revokeObjectURL(link.href);
  });
}

/** @param {string} name */
export function previewTest(name) {
  const { subject } = state;
  if (!subject) return;
  update({ isPlaying: false });
  void attempt(async () => {
    update({ dialog: { kind: "export", name, ...(await ask("export", { subject, name })) } });
  });
}
