// Starts the page. Each view is a function from the state to elements, and is drawn again when one
// of the keys beside it has changed.

import { startChart } from "./chart/chart.js";
import { chartEmpty, chartTools, notices, problems } from "./chart/surroundings.js";
import { byId, render } from "./dom.js";
import { startKeys } from "./keys.js";
import { openRecording } from "./model/actions.js";
import { state, watch } from "./model/store.js";
import { startSync } from "./model/sync.js";
import { startClock } from "./model/time.js";
import { browser } from "./panels/browser.js";
import { startDialogs } from "./panels/dialogs.js";
import { applyTheme, header } from "./panels/header.js";
import { inspector } from "./panels/inspector.js";
import { scrollToMark, source } from "./panels/listing.js";
import { values } from "./panels/values.js";
import { startTimeline, timeline } from "./timeline/timeline.js";
import { transport } from "./timeline/transport.js";

/** @type {[string, () => Child[], (keyof State)[]][]} */
const VIEWS = [
  ["header", header, ["contact", "status", "chart", "subject"]],
  ["browser", browser, ["status", "agents", "list", "query", "subject"]],
  ["values", values, ["chart", "sight", "at", "edits"]],
  ["chart-tools", chartTools, ["chart", "search", "source", "isFollowing"]],
  ["notices", notices, ["chart", "sight", "status", "agents", "breakpoints", "stoppedBy"]],
  ["chart-empty", chartEmpty, ["contact", "status", "chart", "subject"]],
  ["problems", problems, ["chart"]],
  ["source", source, ["listing", "source"]],
  ["transport", transport, ["sight", "status", "at", "isPlaying", "speed"]],
  ["timeline", timeline, ["chart", "sight", "at", "window", "subject"]],
  [
    "inspector",
    inspector,
    [
      "chart",
      "sight",
      "status",
      "selection",
      "excerpt",
      "tab",
      "tests",
      "breakpoints",
      "stoppedBy",
    ],
  ],
];

applyTheme();
for (const [id, view, keys] of VIEWS) {
  watch(keys, () => render(byId(id), view()));
}
watch(["listing", "source"], scrollToMark);
watch(["chart"], () => {
  document.title = [state.chart?.machine?.states[0]?.name, "fsm studio"]
    .filter(Boolean)
    .join(" · ");
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openRecording(event.dataTransfer?.files[0]);
});
// A restarted studio's address differs only in its token, which would not load the page again.
addEventListener("hashchange", () => location.reload());

startChart();
startTimeline();
startDialogs();
startKeys();
startClock();
startSync();
