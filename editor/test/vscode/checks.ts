// An extension that uses ours as a person would. It also stands in for the Lua server's extension,
// by declaring its setting and starting the real server.

import { deepStrictEqual, ok } from "node:assert";
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const passed: string[] = [];

export async function activate(): Promise<void> {
  const outcome = await check().then(
    () => "passed",
    (error: Error) => error.stack,
  );
  writeFileSync(join(homedir(), "verdict"), [...passed, outcome].join("\n"));
}

async function until(what: string, holds: () => unknown): Promise<void> {
  for (let tries = 0; !(await holds()); tries++) {
    ok(tries < 600, `timed out: ${what}`);
    await sleep(100);
  }
  passed.push(`ok: ${what}`);
}

async function check(): Promise<void> {
  const project = vscode.workspace.workspaceFolders?.[0]?.uri;
  ok(project);
  const document = await vscode.workspace.openTextDocument(
    vscode.Uri.joinPath(project, "guard.fsm"),
  );
  const editor = await vscode.window.showTextDocument(document);
  const at = (text: string) => document.positionAt(document.getText().indexOf(text) + 1);
  const ask = <T>(provider: string, ...rest: unknown[]) =>
    vscode.commands.executeCommand<T>(`vscode.execute${provider}Provider`, document.uri, ...rest);
  const problems = () =>
    vscode.languages.getDiagnostics(document.uri).filter((it) => it.source === "fsm");
  deepStrictEqual(document.languageId, "lua");

  await editor.edit((edit) => edit.insert(at('Flee"'), "x"));
  await until("diagnostic", () => problems().length > 0);
  deepStrictEqual(document.getText(problems()[0]?.range), '"Fxlee"');
  const [fix] = await ask<vscode.CodeAction[]>("CodeAction", problems()[0]?.range, "quickfix");
  ok(fix?.edit && (await vscode.workspace.applyEdit(fix.edit)));
  await until("quick fix", () => problems().length === 0);
  const { items } = await ask<vscode.CompletionList>("CompletionItem", at('"Flee"'));
  deepStrictEqual(
    items.map((it) => it.label),
    ["Patrol", "Flee", "Dead"],
  );

  await startLuaServer();
  await until("annotations", async () => {
    const hovers = await ask<vscode.Hover[]>("Hover", at("initialState"));
    const pages = hovers.flatMap((it) => it.contents as vscode.MarkdownString[]);
    return pages.some((it) => it.value.includes("the machine starts in"));
  });

  // The Lua server started last, and would now be asked first.
  await sleep(2500);
  editor.selection = new vscode.Selection(at("Flee = "), at("Flee = "));
  await sleep(1000);
  const renamed = async (text: string) => {
    const edit = await ask<vscode.WorkspaceEdit>("DocumentRename", at(text), "Run");
    const files = edit.entries().map(([file]) => vscode.workspace.asRelativePath(file));
    return files.sort();
  };
  deepStrictEqual(await renamed("Flee = "), ["guard.fsm", "guard.test.lua"]);
  deepStrictEqual(await renamed("LOW"), ["guard.fsm"]);
  const legend = await vscode.commands.executeCommand<vscode.SemanticTokensLegend>(
    "vscode.provideDocumentSemanticTokensLegend",
    document.uri,
  );
  deepStrictEqual(legend.tokenTypes[0], "class");
  passed.push("ok: rename and colours beside the Lua server");

  await vscode.commands.executeCommand("fsm.restart");
  await editor.edit((edit) => edit.insert(at('Flee"'), "x"));
  await until("restart", () => problems().length > 0);
  await editor.edit((edit) => edit.delete(new vscode.Range(at("Fxlee"), at("xlee"))));

  await checkTasks(editor, at("LOW = 20"));
}

function startLuaServer(): Promise<void> {
  const args = ["log", "meta"].map((it) => `--${it}path=${join(homedir(), it)}`);
  const program = { command: "lua-language-server", args };
  return new LanguageClient("Lua", program, { documentSelector: ["lua"] }).start();
}

async function checkTasks(editor: vscode.TextEditor, low: vscode.Position): Promise<void> {
  const exits: (number | undefined)[] = [];
  vscode.tasks.onDidEndTaskProcess((end) => exits.push(end.exitCode));
  await vscode.commands.executeCommand("fsm.test");
  await until("tests that pass", () => exits.length === 1);

  const { range } = editor.document.lineAt(low);
  await editor.edit((edit) => edit.replace(range, "local LOW = 2"));
  await vscode.commands.executeCommand("fsm.testAll");
  await until("tests that fail, after saving", () => exits.length === 2);
  deepStrictEqual(exits, [0, 1]);
  await until("failure among the problems", () =>
    vscode.languages
      .getDiagnostics()
      .some(([file, all]) => file.path.endsWith("guard.test.lua") && all.some(isFailure)),
  );
}

function isFailure(problem: vscode.Diagnostic): boolean {
  return problem.source === "fsm test";
}
