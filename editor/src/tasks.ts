// Runs `fsm test` and `fsm studio` in a terminal. No shell is involved, so any path is safe.

import { ProcessExecution, Task, TaskScope, tasks, type Uri, window, workspace } from "vscode";
import { command, machineOf } from "./files";

/** `file` is given by a button above the editor, and not by the command palette. */
export async function testMachine(file?: Uri): Promise<void> {
  const machine = currentMachine(file);
  if (machine) {
    await run("test", [machine]);
  } else {
    void window.showErrorMessage("Open a .fsm file or its .test.lua file first.");
  }
}

export function testAll(): Promise<void> {
  return run("test", folders());
}

export function openStudio(file?: Uri): Promise<void> {
  const machine = currentMachine(file);
  return run("studio", machine ? [machine] : folders().slice(0, 1));
}

function currentMachine(given: Uri | undefined): Uri | undefined {
  const file = given ?? window.activeTextEditor?.document.uri;
  return file && machineOf(file);
}

function folders(): Uri[] {
  return (workspace.workspaceFolders ?? []).map((folder) => folder.uri);
}

async function run(verb: "test" | "studio", paths: Uri[]): Promise<void> {
  const [first] = paths;
  if (!first) {
    void window.showErrorMessage("Open a .fsm file or a folder first.");
    return;
  }
  const words = [verb, ...paths.map((path) => path.fsPath)];
  const task = new Task(
    { type: "fsm", words },
    workspace.getWorkspaceFolder(first) ?? TaskScope.Workspace,
    `${verb} ${workspace.asRelativePath(first)}`,
    "fsm",
    new ProcessExecution(command(), words),
    verb === "test" ? "$fsm" : [],
  );
  task.presentationOptions = { clear: true };
  // Both commands read the disk.
  await workspace.saveAll();
  await tasks.executeTask(task);
}
