// Playing, stepping and scrubbing. Only the simulator is driven from here: a game drives itself.

import { attempt } from "./actions.js";
import { ask } from "./api.js";
import { state, update, watch } from "./store.js";

const UPDATES_A_SECOND = 60;
const BEAT = 30;
/** After a stall, such as a hidden tab, play does not race to catch up. */
const LONGEST_BEAT = 250;
const SHORTEST_SPAN = 20;

/** The update that is shown. */
export function now() {
  return state.at ?? state.sight?.frame?.last ?? 0;
}

/**
 * Shows `target`, and moves the timeline if that is outside it.
 * @param {number} target
 */
export function seek(target) {
  const { frame, timeline } = state.sight ?? {};
  if (!frame || !timeline) return;
  const at = Math.max(frame.first, Math.round(target));
  if (at >= frame.last) return seekLatest();
  const { from, to } = timeline;
  const end = at < from || at > to ? at + Math.round((to - from) / 2) : Math.min(to, timeline.last);
  update({ at, window: { ...state.window, end } });
}

export function seekLatest() {
  update({ at: null, window: { ...state.window, end: null } });
}

/** @param {1 | -1} direction */
export function seekChange(direction) {
  const updates = (state.sight?.frame?.history ?? []).map((it) => it.update);
  const target =
    direction > 0 ? updates.find((it) => it > now()) : updates.findLast((it) => it < now());
  if (target !== undefined) seek(target);
}

/** @param {number} factor Above 1 to show more. */
export function zoomTime(factor) {
  const { frame, timeline } = state.sight ?? {};
  if (!frame || !timeline) return;
  const span = Math.min(
    200_000,
    Math.max(SHORTEST_SPAN, Math.round((timeline.to - timeline.from) * factor)),
  );
  update({
    window: { ...state.window, span, end: state.at === null ? null : state.at + (span >> 1) },
  });
}

/** @param {number} count */
async function forward(count) {
  const { subject } = state;
  if (state.at !== null) {
    seek(state.at + count);
    // Replaying the past is not to run on into new updates unasked.
    if (state.at === null) update({ isPlaying: false });
  } else if (subject?.kind === "simulator") {
    const isDone = await attempt(async () => {
      const { hit } = await ask("advance", { machine: subject.machine, count });
      update({ stoppedBy: hit, isPlaying: state.isPlaying && hit === null });
    });
    if (!isDone) update({ isPlaying: false });
  } else {
    update({ isPlaying: false });
  }
}

export function step() {
  update({ isPlaying: false });
  if (state.subject?.kind === "agent" && state.at === null) void attempt(() => ask("step", {}));
  else void forward(1);
}

export function stepBack() {
  update({ isPlaying: false });
  seek(now() - 1);
}

export function toggleGame() {
  const isPaused = state.status?.games.isPaused;
  if (isPaused && state.subject?.kind === "agent") seekLatest();
  void attempt(() => ask(isPaused ? "resume" : "pause", {}));
}

export function togglePlay() {
  const kind = state.subject?.kind;
  if (kind === "agent" && state.at === null) return toggleGame();
  if (kind === "recording" && state.at === null && !state.isPlaying) seek(0);
  update({ isPlaying: !state.isPlaying });
}

/** @param {number} seed */
export function restart(seed = state.sight?.seed ?? 0) {
  const { subject } = state;
  if (subject?.kind !== "simulator") return;
  seekLatest();
  update({ stoppedBy: null });
  void attempt(() => ask("restart", { machine: subject.machine, seed }));
}

export function startClock() {
  let isRunning = false;
  watch(["isPlaying"], async () => {
    if (isRunning) return;
    isRunning = true;
    for (let [owed, then] = [1, performance.now()]; state.isPlaying; ) {
      const beat = new Promise((resolve) => setTimeout(resolve, BEAT));
      if (owed >= 1) await forward(Math.floor(owed));
      await beat;
      const elapsed = Math.min(LONGEST_BEAT, performance.now() - then);
      [owed, then] = [
        (owed % 1) + (elapsed / 1000) * UPDATES_A_SECOND * state.speed,
        performance.now(),
      ];
    }
    isRunning = false;
  });
}
