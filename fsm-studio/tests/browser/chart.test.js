import assert from "node:assert/strict";
import { test } from "node:test";
import {
  eventually,
  find,
  openTab,
  Project,
  press,
  screenshot,
  stateAt,
  visit,
} from "./harness.js";

test("the chart pans, zooms, folds and is searched", async (t) => {
  const page = await new Project(t, "soldier.fsm").open();
  const box = async (/** @type {string} */ path) =>
    (await stateAt(page, path).boundingBox()) ?? assert.fail();
  await stateAt(page, "Peace.Idle.Stand", "is-active").waitFor();
  assert.equal(await page.locator("#chart .state").count(), 41);
  await screenshot(page, "soldier");

  const start = await box("Hurt");
  await page.mouse.move(600, 300);
  await page.mouse.down();
  await page.mouse.move(650, 270, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.press("ArrowRight");
  const moved = await box("Hurt");
  assert.deepEqual([moved.x - start.x, moved.y - start.y].map(Math.round), [50 - 80, -30]);
  await page.keyboard.press("+");
  assert((await box("Hurt")).width > 1.2 * start.width);

  await press(page, "Fold all");
  await stateAt(page, "Combat", "folded").waitFor();
  await find(page, "swing");
  await stateAt(page, "Combat.Arms.Melee.Swing", "is-selected").waitFor();
  assert.equal(await stateAt(page, "Combat.Legs.Advance").count(), 0);
  const [found, view] = [
    await box("Combat.Arms.Melee.Swing"),
    await page.locator("#chart").boundingBox(),
  ];
  assert(
    view &&
      found.x > view.x &&
      found.x < view.x + view.width &&
      found.y > view.y &&
      found.y < view.y + view.height,
  );

  await page.keyboard.press("0");
  await stateAt(page, "Combat.Legs").locator(".fold").click();
  await stateAt(page, "Combat.Legs.Advance").waitFor();
});

test("a saved edit keeps the view, and an error is shown in place", async (t) => {
  const project = new Project(t, "sentry.fsm");
  const [page, good] = [await project.open(), project.read("sentry.fsm")];
  await find(page, "doze");
  await page.keyboard.press("+");
  const zoom = () => page.locator("#zoom").getAttribute("style");
  const places = async () =>
    Promise.all(
      ["Watch", "Doze", "Combat", "Flee", "Flinch"].map((it) => stateAt(page, it).boundingBox()),
    );
  const [scale, before] = [await zoom(), await places()];

  project.save("sentry.fsm", good.replace("Flinch = {", "Sulk = {},\nFlinch = {"));
  await stateAt(page, "Sulk").waitFor();
  await page.locator("#chart .problem.warning").waitFor();
  await stateAt(page, "Doze", "is-selected").waitFor();
  assert.equal(await zoom(), scale);
  const shifts = (await places()).map((it, id) =>
    Math.hypot((it?.x ?? 0) - (before[id]?.x ?? 0), (it?.y ?? 0) - (before[id]?.y ?? 0)),
  );
  assert(Math.min(...shifts) < 2, `${shifts}`);

  project.save("sentry.fsm", good.replace('to = "Stand"', 'to = "Stnad"'));
  await page.locator("#chart .problem.error").waitFor({ state: "attached" });
  await page.locator("#problems").getByText("did you mean").click();
  await page.locator("#problems").getByText("sentry.fsm:40").click();
  await page.locator("#source .marked", { hasText: "Stnad" }).waitFor();
  await screenshot(page, "error");
});

test("each item leads to its line, where a number can be changed", async (t) => {
  const project = new Project(t, "sentry.fsm");
  const [page, text] = [await project.open(), project.read("sentry.fsm")];
  await stateAt(page, "Watch").click();
  await page.locator("#inspector").getByText("Nothing is wrong.").waitFor();
  await press(page, "sentry.fsm:24");
  await page.locator("#source .marked", { hasText: "Watch = {" }).waitFor();
  await press(page, "Close the source");

  await page.keyboard.press("0");
  await page.locator("#chart .label", { hasText: "health < 35" }).click();
  const field = page.locator("#inspector").getByLabel("on line 2", { exact: false }).last();
  await field.fill("41");
  await field.press("Enter");
  await page.locator("#chart .label", { hasText: "health < 41" }).waitFor();
  assert.equal(project.read("sentry.fsm"), text.replace("wounded = 35", "wounded = 41"));
  await screenshot(page, "tuning");

  await page.getByLabel("41 on line 2").fill("many");
  await page.keyboard.press("Enter");
  await page.locator("#toast").getByText("is not a number").waitFor();

  // What was typed for the old text does not go into the new one.
  await field.fill("5");
  project.save("sentry.fsm", text.replace("wounded = 35", "wounded = 60"));
  await eventually(async () => (await field.inputValue()) === "60");
});

test("names and descriptions stay text", async (t) => {
  const markup = "<img src=x onerror=alert(1)></text></svg>";
  const project = new Project(t);
  const page = await project.open();
  await page.getByText("There is no machine here yet").waitFor();
  await openTab(page, "Agents");
  await page.getByText(`FSM_STUDIO_PORT=${project.port}`).waitFor();
  await screenshot(page, "empty");

  const states = `{ ["A ${markup}"] = { description = "${markup}" } }`;
  project.save("odd.fsm", `return { initialState = "A ${markup}", states = ${states} }`);
  await page.locator("#chart .state", { hasText: markup }).click();
  await page.locator("#inspector .description", { hasText: markup }).waitFor();
  await page.keyboard.press("s");
  await page.locator("#source", { hasText: markup }).waitFor();
  assert.equal(await page.locator("img:not(.brand img)").count(), 0);
});

test("a page without the token shows nothing of the project", async (t) => {
  const { address } = await new Project(t, "sentry.fsm").serve();
  const page = await visit(t, new URL(address).origin);
  await page.getByText("This page has no valid token").waitFor();
  assert.doesNotMatch(await page.locator("body").innerText(), /sentry/);
});

test("panning 400 states changes nothing but one transform", async (t) => {
  const page = await new Project(t, "ring.fsm").open();
  await stateAt(page, "S400").waitFor();
  await stateAt(page, "S1", "is-active").waitFor();
  const changes = await page.evaluateHandle(() => {
    /** @type {string[]} */
    const ids = [];
    const observer = new MutationObserver((all) =>
      ids.push(...all.map((it) => /** @type {Element} */ (it.target).id)),
    );
    observer.observe(document.querySelector("#chart") ?? document, {
      subtree: true,
      attributes: true,
      childList: true,
    });
    return ids;
  });
  await page.mouse.move(600, 300);
  await page.mouse.down();
  await page.mouse.move(400, 150, { steps: 10 });
  await page.mouse.up();
  assert.deepEqual(new Set(await changes.jsonValue()), new Set(["pan"]));
  await screenshot(page, "ring");
});
