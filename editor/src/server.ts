// Starts and stops `fsm lsp`.

import { commands, type Disposable, window } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { command } from "./files";
import { keepPrecedence } from "./precedence";

const LUA_FILES = [{ scheme: "file", language: "lua" }];

export class Server {
  #running: { client: LanguageClient; precedence: Disposable } | undefined;
  /** Each change waits for the one before it, so that two servers never run at once. */
  #changes: Promise<void> = Promise.resolve();

  restart(): Promise<void> {
    this.#changes = this.stop().then(() => this.#start());
    return this.#changes;
  }

  stop(): Promise<void> {
    this.#changes = this.#changes.then(async () => {
      const running = this.#running;
      this.#running = undefined;
      running?.precedence.dispose();
      // One that does not answer is killed, which is as good.
      await running?.client.dispose().catch(() => undefined);
    });
    return this.#changes;
  }

  async #start(): Promise<void> {
    const program = { command: command(), args: ["lsp"] };
    const client = new LanguageClient("fsm", program, { documentSelector: LUA_FILES });
    try {
      await client.start();
      this.#running = { client, precedence: keepPrecedence(client, LUA_FILES) };
    } catch {
      void reportFailure(program.command);
    }
  }
}

async function reportFailure(program: string): Promise<void> {
  const message = `"${program} lsp" did not start. Install the fsm command, or set fsm.path to where it is.`;
  if (await window.showErrorMessage(message, "Open the Setting")) {
    await commands.executeCommand("workbench.action.openSettings", "fsm.path");
  }
}
