import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  BUILT,
  enter,
  eventually,
  find,
  launch,
  openTab,
  Project,
  press,
  screenshot,
  shownUpdate,
  stateAt,
  visit,
} from "./harness.js";

const PACK = join(BUILT, "examples/pack");

test("an agent is steered and stopped, across restarts of both sides", async (t) => {
  const project = new Project(t);
  await (await project.serve()).kill();
  let game = launch(t, PACK, [project.port, "3"]);
  await eventually(() => game.lines.length > 5);
  let studio = await project.serve();
  const page = await visit(t, studio.address);
  await page.getByRole("button", { name: "wolf 0" }).click();
  await stateAt(page, "Roam", "is-active").waitFor();

  await enter(page, "hunger", "8");
  await stateAt(page, "Hunt", "is-active").waitFor();
  await screenshot(page, "override");
  await press(page, "Stop overriding hunger");
  await stateAt(page, "Roam", "is-active").waitFor();
  await find(page, "sleep");
  await page.getByRole("combobox", { name: "time" }).selectOption("Night");
  await stateAt(page, "Sleep", "is-active").waitFor();
  await find(page, "hide");
  await press(page, "Force");
  await stateAt(page, "Hide", "is-active").waitFor();

  await openTab(page, "Breakpoints");
  await page.getByLabel("Break when").fill("hunger > 9 and inState(Hunt)");
  await page.keyboard.press("Enter");
  const stopped = page.getByText("Stopped at a breakpoint: hunger > 9");
  await stopped.waitFor();
  await page
    .locator("#header")
    .getByText(/wolf [12]/)
    .waitFor();
  await stateAt(page, "Hunt", "is-active").waitFor();
  await screenshot(page, "breakpoint");
  const [ticks, update] = [game.lines.length, await shownUpdate(page)];
  assert.equal(update, ticks);
  await press(page, "Step");
  await eventually(async () => (await shownUpdate(page)) === update + 1);
  assert.equal(game.lines.length, ticks + 1);

  await studio.kill();
  await page.getByText("The studio has stopped").waitFor();
  await eventually(() => game.lines.length > ticks + 10);
  studio = await project.serve();
  await page.goto(studio.address);
  await stopped.waitFor();

  await game.kill();
  await page.getByText("This agent has left the game").waitFor();
  await page.keyboard.press("Home");
  await eventually(async () => (await shownUpdate(page)) === 1);
  game = launch(t, PACK, [project.port, "3"]);
  await stopped.waitFor();
});

test("the list has only a screenful of 10,000 agents", async (t) => {
  const project = new Project(t);
  const page = await project.open();
  launch(t, PACK, [project.port, "10000"]);
  await page.getByText("10,000 agents").waitFor();
  await page.locator("#agents .agent").first().waitFor();
  assert((await page.locator("#agents .agent").count()) <= 40);
  await page.locator("#agents").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.getByRole("button", { name: "wolf 9999" }).waitFor();
  await page.getByLabel("Search the agents").fill("wolf 7654");
  await page.getByRole("button", { name: "wolf 7654" }).click();
  await page.locator(".lane rect").first().waitFor();
});
