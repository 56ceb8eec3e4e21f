// The command, and the files that it is given.

import { type Uri, workspace } from "vscode";

export function command(): string {
  return workspace.getConfiguration("fsm").get<string>("path") || "fsm";
}

export function isMachine(file: Uri): boolean {
  return file.scheme === "file" && /\.fsm$/i.test(file.path);
}

/** The machine that `file` is, or has the tests of. */
export function machineOf(file: Uri): Uri | undefined {
  const machine = file.with({ path: file.path.replace(/\.test\.lua$/i, ".fsm") });
  return isMachine(machine) ? machine : undefined;
}
