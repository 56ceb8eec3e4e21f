// Makes one file of the extension, and another of the licences of all that is in it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  external: ["vscode"],
  platform: "node",
  target: "node20",
  bundle: true,
  minify: true,
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap(
  (input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const licences = ["..", ...new Set(packages)].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => {
      const owner = folder === ".." ? "fsm" : folder.split("node_modules/").pop();
      return `${owner}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`;
    }),
);
writeFileSync("dist/LICENSES.txt", licences.join(`\n${"-".repeat(80)}\n`));
