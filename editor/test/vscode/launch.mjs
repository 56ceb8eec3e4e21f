// Installs the .vsix in code-server, which is VS Code with its window in a browser, and has
// `checks.ts` run there as a second extension. `.ci/editor` runs this in a copy of `game/`.

import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";

const [here, home] = [import.meta.dirname, homedir()];
const [data, verdict] = [join(home, "data"), join(home, "verdict")];
const checks = join(data, "extensions/checks");
const options = ["--user-data-dir", data, "--extensions-dir", join(data, "extensions")];
process.env.EXTENSIONS_GALLERY = "{}";
// Keeps our `PATH`, which a login shell's would otherwise replace.
process.env.VSCODE_CLI = "1";

await build({
  entryPoints: [join(here, "checks.ts")],
  outdir: checks,
  external: ["vscode"],
  platform: "node",
  bundle: true,
});
copyFileSync(join(here, "manifest.json"), join(checks, "package.json"));
mkdirSync(join(data, "User"));
writeFileSync(join(data, "User/settings.json"), JSON.stringify({ "files.autoSave": "off" }));
execFileSync("code-server", [...options, "--install-extension", join(here, "../../fsm.vsix")]);

const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
const local = ["--auth", "none", "--bind-addr", "127.0.0.1:0"];
const server = spawn("code-server", [...options, ...quiet, ...local, "."], { detached: true });
/** @type {import("node:child_process").ChildProcess[]} */
const groups = [server];
try {
  for await (const line of createInterface({ input: server.stdout })) {
    const address = line.match(/listening on (http:\S+)/)?.[1];
    if (address) {
      const offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
      const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
      const words = ["--headless", ...asRoot, "--remote-debugging-pipe", offline, address];
      /** @type {import("node:child_process").StdioOptions} */
      const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
      groups.push(spawn("chromium", words, { detached: true, stdio }));
      break;
    }
  }
  server.stdout.resume();
  for (let seconds = 0; seconds < 600 && !existsSync(verdict); seconds++) {
    await sleep(1000);
  }
  const report = readFileSync(verdict, "utf8");
  console.log(report);
  process.exitCode = report.endsWith("passed") ? 0 : 1;
} finally {
  for (const { pid } of groups) {
    if (pid) {
      process.kill(-pid, "SIGKILL");
    }
  }
}
