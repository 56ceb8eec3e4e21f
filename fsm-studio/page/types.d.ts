// What the server is asked and what it answers. `src/api` has the same from its side.

type Value = number | boolean | string;
type Line = { file: string; line: number };

type Subject =
  | { kind: "simulator"; machine: string }
  | { kind: "agent"; game: number; agent: number }
  | { kind: "recording"; number: number };

type Hit = { subject: Subject; name: string; breakpoint: number; update: number };

interface Status {
  directory: string;
  revision: number;
  files: { key: string; errors: number; warnings: number }[];
  games: {
    count: number;
    agents: number;
    isPaused: boolean;
    hit: Hit | null;
    trouble: string | null;
  };
  breakpoints: number;
}

interface ChartState {
  name: string;
  path: string;
  title: string;
  parent: number | null;
  hasChildren: boolean;
  doings: string[];
  description: string;
  line: Line | null;
}

/** A transition or a reaction. */
interface Rule {
  name: string;
  owner: number;
  isReaction: boolean;
  label: string[];
  description: string;
  line: Line | null;
}

interface Param {
  name: string;
  kind: "float" | "int" | "bool" | "trigger" | "enum" | "timer";
  description: string;
  values: string[];
  default: Value;
  min: Value | null;
  max: Value | null;
  thresholds: Value[];
  carries: number | null;
  line: Line | null;
}

interface Machine {
  key: string;
  /** Two versions with one shape number their parts alike. */
  shape: string;
  isForeign: boolean;
  canRun: boolean;
  /** The first is the machine itself. */
  states: ChartState[];
  rules: Rule[];
  params: Param[];
  formulas: { name: string; description: string; line: Line | null }[];
}

interface Problem {
  level: "error" | "warning";
  message: string;
  help: string | null;
  line: Line;
  states: string[];
  rules: number[];
}

interface Chart {
  key: string;
  problems: Problem[];
  machine?: Machine;
  folded?: string[];
  svg?: string;
  refusal?: string;
}

type Piece = {
  text: string;
  kind: "plain" | "comment" | "keyword" | "string" | "number";
  at: number;
};
type Listing = { file: string; revision: string; start: number; lines: Piece[][] };

type Need = { text: string; isMet: boolean; readings: string[]; progress: number | null };

interface Trial {
  rule: number;
  /** Whether it is what the update found, and not what the next would find. */
  isPast: boolean;
  verdict: "passes" | "blocked" | "overruled";
  reason: string;
  needs: Need[];
}

type Change = { update: number; seconds: number; summary: string; details: string[] };

interface Frame {
  machine: string;
  shape: string;
  /** Whether the agent ran another version than the chart shows. */
  differs: boolean;
  update: number;
  seconds: number;
  first: number;
  last: number;
  states: { state: number; isPaused: boolean; seconds: number }[];
  taken: number[];
  values: Value[];
  formulas: Value[];
  trials: Trial[];
  history: Change[];
}

type Lane = { name: string; points: [number, string | null][] };
type Plot = { name: string; varies: boolean; points: [number, Value][] };
type Marks = { name: string; updates: number[] };

interface Timeline {
  from: number;
  to: number;
  last: number;
  ticks: [update: number, seconds: number][];
  lanes: Lane[];
  plots: Plot[];
  triggers: Marks[];
  events: Marks[];
  reloads: number[];
}

interface Sight {
  frame?: Frame;
  timeline: Timeline | null;
  seed: number | null;
  /** Only an agent that is still in its game has these. */
  overrides?: string[];
}

type Input =
  | { kind: "set"; param: string; value: Value }
  | { kind: "release"; param: string }
  | { kind: "fire"; param: string; value: Value | null }
  | { kind: "force"; state: string };

interface TestCase {
  name: string;
  verdict: "passed" | "failed" | "proved" | "refuted" | "unknown" | null;
  location: string | null;
  details: string[];
  assumptions: string[];
  hasScenario: boolean;
}

type Coverage = { shape: string; states: number[]; rules: number[] };
type Results = { isDone: boolean; errors: string[]; cases: TestCase[]; coverage: Coverage | null };
type Tests = { file: string; results?: Results };

interface AgentRow {
  subject: Subject;
  name: string;
  machine: string;
  states: string[];
  isOverridden: boolean;
}

type Agents = { total: number; offset: number; rows: AgentRow[] };

/** A part of a machine by name, which outlasts an edit. */
type Part = { kind: "state"; path: string } | { kind: "transition"; name: string; nth: number };
type Occasion = Part | { kind: "expression"; text: string };
type Breakpoint = { machine: string; agent: string | null; on: Occasion; isEnabled: boolean };

interface BreakpointRow {
  id: number;
  breakpoint: Breakpoint;
  state?: number;
  rule?: number;
  problem?: string;
}

type Breakpoints = { list: BreakpointRow[]; trouble: string | null };
type TimeWindow = { end: number | null; span: number | null; columns: number };

/** For each request, its arguments and its answer. */
interface Api {
  status: [object, Status];
  chart: [{ machine: string; folded: string[] | null }, Chart];
  source: [{ machine: string } & Line, Listing];
  excerpt: [{ machine: string; rule: number }, Listing[]];
  setNumber: [
    { machine: string; file: string; revision: string; offset: number; number: string },
    null,
  ];
  look: [{ subject: Subject; at: number | null; window: TimeWindow }, Sight];
  give: [{ subject: Subject; at: number | null; input: Input }, null];
  advance: [{ machine: string; count: number }, { hit: number | null }];
  restart: [{ machine: string; seed: number }, null];
  export: [{ subject: Subject; name: string }, { text: string; machine: string | null }];
  addTest: [{ subject: Subject; name: string }, null];
  tests: [{ machine: string; again: boolean }, Tests];
  openResult: [{ machine: string; case: number }, Subject];
  agents: [{ query: string; offset: number; count: number }, Agents];
  pause: [object, null];
  resume: [object, null];
  step: [object, null];
  breakpoints: [{ machine: string | null }, Breakpoints];
  putBreakpoint: [{ breakpoint: Breakpoint; machine: string | null }, null];
  removeBreakpoint: [{ id: number }, null];
}

/** All that the page shows. */
interface State {
  // From the server.
  contact: "good" | "lost" | "refused";
  status: Status | null;
  chart: Chart | null;
  sight: Sight | null;
  listing: Listing | null;
  excerpt: Listing[] | null;
  tests: Tests | null;
  agents: Agents | null;
  breakpoints: Breakpoints | null;
  /** Goes up with each change that the page makes there, so that it looks again. */
  edits: number;

  // The user's choices.
  subject: Subject | null;
  /** The name of the agent or the recording. */
  title: string;
  /** The update that is shown, unless that is the latest. */
  at: number | null;
  window: TimeWindow;
  isPlaying: boolean;
  speed: number;
  selection: Part | null;
  /** By the key of the machine. */
  folded: Record<string, string[]>;
  search: string;
  isFollowing: boolean;
  source: Line | null;
  list: "machines" | "agents";
  query: string;
  firstRow: number;
  tab: "why" | "history" | "tests" | "breakpoints";
  /** The breakpoint that stopped the simulator. */
  stoppedBy: number | null;
  dialog:
    | { kind: "keys" }
    | { kind: "export"; name: string; text: string; machine: string | null }
    | null;
  toast: { text: string; isError: boolean } | null;
}

type Child = Node | string | false | null | undefined;
type Props = Record<
  string,
  string | number | boolean | null | undefined | ((event: never) => unknown)
>;
type Box = { x: number; y: number; width: number; height: number };
