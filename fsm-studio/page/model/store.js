// The page's one state. Views draw it, and everything else changes it through `update`.

/** @type {Readonly<State>} */
export const state = {
  contact: "good",
  status: null,
  chart: null,
  sight: null,
  listing: null,
  excerpt: null,
  tests: null,
  agents: null,
  breakpoints: null,
  edits: 0,

  subject: null,
  title: "",
  at: null,
  window: { end: null, span: 1200, columns: 600 },
  isPlaying: false,
  speed: 1,
  selection: null,
  folded: {},
  search: "",
  isFollowing: true,
  source: null,
  list: "machines",
  query: "",
  firstRow: 0,
  tab: "why",
  stoppedBy: null,
  dialog: null,
  toast: null,
};

/** @type {{ keys: (keyof State)[] | "all", react: () => void }[]} */
const watchers = [];
/** @type {Set<string>} */
let changed = new Set();

/**
 * Watchers hear of it once the running code has finished, and only of what really differs.
 * @param {Partial<State>} patch
 */
export function update(patch) {
  for (const [key, value] of Object.entries(patch)) {
    if (isEqual(state[/** @type {keyof State} */ (key)], value)) continue;
    if (changed.size === 0) queueMicrotask(notify);
    changed.add(key);
    Object.assign(state, { [key]: value });
  }
}

function notify() {
  const news = changed;
  changed = new Set();
  for (const { keys, react } of watchers) {
    if (keys === "all" || keys.some((key) => news.has(key))) react();
  }
}

/**
 * Calls `react` now, and whenever one of `keys` has changed.
 * @param {(keyof State)[] | "all"} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function isEqual(one, other) {
  return one === other || JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);
}

/**
 * The server and the page may give an object's keys in different orders.
 * @param {string} _key
 * @param {unknown} value
 */
function inOrder(_key, value) {
  const isTagged = value && typeof value === "object" && "kind" in value;
  return isTagged ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)) : value;
}
