// Starts studios, games and pages for a test, and ends them after it.
//
// `FSM` names the command, and `CHROMIUM` the browser. With `SCREENSHOTS`, pictures go into that
// directory.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

/** @typedef {import("node:test").TestContext} Test */
/** @typedef {import("playwright-core").Page} Page */

export const ROOT = resolve(import.meta.dirname, "../../..");
const FSM = process.env.FSM ?? join(ROOT, "target/debug/fsm");
/** Where cargo has put the programs. */
export const BUILT = dirname(FSM);
/** Only there to end a hang. */
const PATIENCE = 25_000;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu", "--disable-background-networking"],
});
after(() => browser.close());

/**
 * @param {Test} test
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} variables
 */
export function launch(test, program, args, variables = {}) {
  const env = { ...process.env, ...variables };
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  /** @type {string[]} */
  const lines = [];
  createInterface(child.stdout).on("line", (line) => lines.push(line));
  const kill = async () => {
    child.kill("SIGKILL");
    await ended;
  };
  test.after(kill);
  return { lines, kill };
}

export class Project {
  directory = mkdtempSync(join(tmpdir(), "fsm-studio-"));
  port = "0";

  /**
   * @param {Test} test
   * @param {string[]} files From `tests/machines`, unless they are absolute.
   */
  constructor(test, ...files) {
    this.test = test;
    test.after(() => rmSync(this.directory, { recursive: true }));
    for (const file of files) {
      cpSync(resolve(import.meta.dirname, "../machines", file), this.path(basename(file)));
    }
  }

  /** @param {string} name */
  path(name) {
    return join(this.directory, name);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  save(name, text) {
    writeFileSync(this.path(".draft"), text);
    renameSync(this.path(".draft"), this.path(name));
  }

  /** Starts a studio, on the port of the last one if there was one. */
  async serve() {
    const studio = launch(this.test, FSM, [
      "studio",
      this.directory,
      "--port",
      this.port,
      "--no-open",
    ]);
    await eventually(() => studio.lines.length > 0);
    const address = studio.lines[0]?.match(/http:\S+/)?.[0] ?? "";
    this.port = new URL(address).port;
    return { address, kill: studio.kill };
  }

  async open() {
    return visit(this.test, (await this.serve()).address);
  }
}

/**
 * A page the size of a laptop's window. The test fails if it throws, or asks any other host.
 * @param {Test} test
 * @param {string} address
 */
export async function visit(test, address) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 700 } });
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on(
    "console",
    (it) => it.text().includes("Content Security Policy") && faults.push(it.text()),
  );
  page.on("request", (it) => it.url().includes(new URL(address).origin) || faults.push(it.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/** @param {() => unknown} hasHappened */
export async function eventually(hasHappened) {
  for (const start = Date.now(); !(await hasHappened()); await sleep(30)) {
    assert(Date.now() - start < PATIENCE, `it never happened: ${hasHappened}`);
  }
}

/**
 * @param {Page} page
 * @param {string} path
 * @param {string} [mark] A class that it must have.
 */
export function stateAt(page, path, mark = "state") {
  return page.locator(`#chart .${mark}[data-path="${path}"]`);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function openTab(page, name) {
  return page.getByRole("tab", { name }).click();
}

/**
 * Selects the first part of the chart that has `words`, by keyboard.
 * @param {Page} page
 * @param {string} words
 */
export async function find(page, words) {
  await page.locator("#chart .state").first().waitFor();
  await page.locator("#search").fill(words);
  await page.keyboard.press("Enter");
  await page.locator("#search").fill("");
  await page.keyboard.press("Escape");
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} value
 */
export async function enter(page, name, value) {
  await page.getByRole("spinbutton", { name, exact: true }).fill(value);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

/**
 * The number of the update that is shown.
 * @param {Page} page
 */
export async function shownUpdate(page) {
  return Number(await page.getByRole("slider", { name: "Timeline" }).getAttribute("aria-valuenow"));
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function screenshot(page, name) {
  const directory = process.env.SCREENSHOTS;
  if (directory) await page.screenshot({ path: join(directory, `${name}.png`) });
}
