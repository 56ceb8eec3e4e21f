// The real demo, in a window on a display that nobody sees. `DEMO` names its program.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  enter,
  eventually,
  find,
  launch,
  Project,
  press,
  ROOT,
  screenshot,
  shownUpdate,
  stateAt,
} from "./harness.js";

const DEMO = process.env.DEMO ?? join(ROOT, "integrations/target/debug/demo");
const GUARD = join(ROOT, "integrations/demo/machines/guard.fsm");

test("a guard of the demo is steered, stopped and rewound", async (t) => {
  const project = new Project(t, GUARD, join(GUARD, "../bird.fsm"));
  const page = await project.open();
  const display = launch(t, "Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "1280x720x24",
    "-nolisten",
    "tcp",
  ]);
  await eventually(() => display.lines.length > 0);
  launch(t, DEMO, [], { DISPLAY: `:${display.lines[0]}`, FSM_STUDIO_PORT: project.port });

  await page.getByText("Game running, 8 agents").waitFor();
  await page.getByRole("button", { name: "guard 3" }).click();
  await page.locator(".lane", { hasText: "Watch" }).waitFor();
  await find(page, "flee");
  await press(page, "guard.fsm:54");
  await page.locator("#source .marked", { hasText: "Flee = {" }).waitFor();
  await press(page, "Close the source");
  await press(page, "For this agent");
  await page.keyboard.press("Escape");

  await page.getByRole("switch", { name: "seesPlayer" }).click();
  await stateAt(page, "Combat.Chase", "is-active").waitFor();
  const sighting = await shownUpdate(page);
  await eventually(async () => (await shownUpdate(page)) > sighting + 90);
  await press(page, "Fire wasHit");
  await page.locator(".lane title", { hasText: "Stunned" }).waitFor({ state: "attached" });
  await press(page, "Stop overriding seesPlayer");
  await eventually(async () => (await shownUpdate(page)) > sighting + 170);
  await enter(page, "health", "30");
  await page.getByText("Stopped at a breakpoint: enters Flee").waitFor();
  await stateAt(page, "Flee", "is-active").waitFor();
  await page.keyboard.press(",");
  await stateAt(page, "Flee", "is-active").waitFor({ state: "detached" });
  await page.keyboard.press("0");
  await screenshot(page, "demo");

  const stop = await shownUpdate(page);
  await press(page, "Continue game");
  await eventually(async () => (await shownUpdate(page)) > stop + 10);
  assert.equal(project.read("guard.fsm"), readFileSync(GUARD, "utf8"));
});
