// Wires the parts together, once there is a machine to serve.

import { commands, type ExtensionContext, workspace } from "vscode";
import { supplyAnnotations } from "./annotations";
import { isMachine } from "./files";
import { Server } from "./server";
import { openStudio, testAll, testMachine } from "./tasks";

const server = new Server();

export async function activate(context: ExtensionContext): Promise<void> {
  let isAwake = false;
  const wake = async (): Promise<void> => {
    if (!isAwake) {
      isAwake = true;
      await Promise.all([server.restart(), supplyAnnotations(context.extensionUri)]);
    }
  };
  context.subscriptions.push(
    commands.registerCommand("fsm.test", testMachine),
    commands.registerCommand("fsm.testAll", testAll),
    commands.registerCommand("fsm.studio", openStudio),
    commands.registerCommand("fsm.restart", () => server.restart()),
    workspace.onDidOpenTextDocument((document) => isMachine(document.uri) && wake()),
    workspace.onDidChangeConfiguration(
      (change) => isAwake && change.affectsConfiguration("fsm.path") && server.restart(),
    ),
  );
  // Any Lua file activates the extension, which must leave projects without machines alone.
  const isOpen = workspace.textDocuments.some((document) => isMachine(document.uri));
  if (isOpen || (await workspace.findFiles("**/*.fsm", undefined, 1)).length > 0) {
    await wake();
  }
}

export function deactivate(): Promise<void> {
  return server.stop();
}
