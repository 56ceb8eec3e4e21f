import assert from "node:assert/strict";
import { test } from "node:test";
import {
  enter,
  eventually,
  find,
  openTab,
  Project,
  press,
  screenshot,
  shownUpdate,
  stateAt,
} from "./harness.js";

test("a run is played, scrubbed, saved and opened again", async (t) => {
  const project = new Project(t, "sentry.fsm");
  const page = await project.open();
  const inspector = page.locator("#inspector");
  await stateAt(page, "Watch", "is-active").waitFor();
  await page.getByText("Nothing is recorded yet").waitFor();
  await enter(page, "distance", "2");
  await page.getByRole("combobox", { name: "mood" }).selectOption("Angry");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("2");
  await press(page, "Play");
  await eventually(async () => (await shownUpdate(page)) > 30);
  assert(Number(await page.locator("#chart .wait").getAttribute("width")) > 0);

  await page.getByRole("switch", { name: "seen" }).click();
  await stateAt(page, "Combat.Legs.Stand", "is-active").waitFor();
  await page.keyboard.press("Space");
  await press(page, "Fire hit");
  await page.keyboard.press(".");
  await stateAt(page, "Combat.Legs.Stand", "is-paused").waitFor();
  await page.locator("#chart .label.is-taken", { hasText: "push Flinch" }).waitFor();
  assert.deepEqual(await page.locator(".lane .title").allInnerTexts(), ["sentry", "Legs", "Voice"]);
  assert.deepEqual(await page.locator(".marks .title .clip").allInnerTexts(), ["hit", "alarm"]);
  await screenshot(page, "simulator");

  const last = await shownUpdate(page);
  await page.locator(".axis svg").click({ position: { x: 4, y: 10 } });
  await stateAt(page, "Watch", "is-active").waitFor();
  assert.equal(await page.getByRole("switch", { name: "seen" }).isChecked(), false);
  await find(page, "mood == Calm");
  await inspector.locator(".unmet", { hasText: "mood is Angry" }).waitFor();
  await page.keyboard.press("]");
  await page.locator("#chart .label.is-taken", { hasText: "emit alarm" }).waitFor();
  await openTab(page, "History");
  await inspector.locator("[aria-current=true]", { hasText: "Watch → Combat when seen" }).waitFor();
  await press(page, "Switch between light and dark");
  await screenshot(page, "history-dark");

  const download = page.waitForEvent("download");
  await press(page, "Save the recording");
  await (await download).saveAs(project.path("fight.fsmrec"));
  await page.locator("[type=file]").setInputFiles(project.path("fight.fsmrec"));
  await page.locator("#header").getByText("fight.fsmrec").waitFor();
  await stateAt(page, "Flinch", "is-active").waitFor();
  assert.equal(await shownUpdate(page), last);
  assert(await page.getByRole("switch", { name: "seen" }).isDisabled());
  await page.locator("[type=file]").setInputFiles(project.path("sentry.fsm"));
  await page.locator("#toast").getByText("Not a recording").waitFor();
});

test("a breakpoint stops the simulator, and the run becomes a test", async (t) => {
  const project = new Project(t, "sentry.fsm");
  const page = await project.open();
  await enter(page, "Seed", "7");
  await find(page, "taunt");
  await page.keyboard.press("b");
  await page.locator("#chart .breakpoint").waitFor();
  await enter(page, "loudness for noise", "0.9");
  await press(page, "Fire noise");
  await page.keyboard.press("Space");
  await page.getByText("Stopped at a breakpoint: enters Combat.Voice.Taunt").waitFor();
  await eventually(async () => (await shownUpdate(page)) === 2);

  await press(page, "Export as test");
  await page.getByLabel("Name", { exact: true }).fill("hears a noise");
  await page.locator("dialog pre", { hasText: "hears a noise" }).waitFor();
  await screenshot(page, "export");
  await press(page, "Add to sentry.test.lua");
  await page.locator("#inspector").getByText("1 passed").waitFor();
  assert.match(
    project.read("sentry.test.lua"),
    /seed\(7\)\s+fire\("noise"\)\s+set\("loudness", 0\.9\)/,
  );
});

test("results are listed, coverage is drawn, and a counterexample opens", async (t) => {
  const page = await new Project(t, "sentry.fsm", "sentry.test.lua").open();
  await openTab(page, "Tests");
  await page.getByText("1 passed, 1 proved, 1 failed, 1 refuted").waitFor();
  await stateAt(page, "Doze", "is-missed").waitFor();
  await stateAt(page, "Combat.Legs.Chase", "is-covered").waitFor();
  await screenshot(page, "tests");

  await page.locator(".card", { hasText: "never stands still" }).getByRole("button").click();
  await stateAt(page, "Combat.Legs.Stand", "is-active").waitFor();
  await page.keyboard.press(",");
  await stateAt(page, "Combat.Legs.Chase", "is-active").waitFor();
});
