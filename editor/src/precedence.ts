// For a rename, and for colours, VS Code takes the answer of the provider that was registered last.
// If that were the Lua server's, renaming a state would edit its namesakes in other machines. So
// ours are registered again as the cursor moves. They have no answer for plain Lua, which therefore
// still goes to the Lua server.

import { Disposable, type DocumentSelector, languages, type TextDocument, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

/** Milliseconds. Each registration has the visible files coloured again. */
const PAUSE = 2000;

export function keepPrecedence(client: LanguageClient, files: DocumentSelector): Disposable {
  let registered = Disposable.from();
  let last = Number.NEGATIVE_INFINITY;
  const listener = window.onDidChangeTextEditorSelection(({ textEditor: { document } }) => {
    if (languages.match(files, document) > 0 && performance.now() - last > PAUSE) {
      last = performance.now();
      const earlier = registered;
      registered = register(client, files, document);
      earlier.dispose();
    }
  });
  return new Disposable(() => Disposable.from(listener, registered).dispose());
}

function register(client: LanguageClient, files: DocumentSelector, open: TextDocument): Disposable {
  const rename = client.getFeature("textDocument/rename").getProvider(open);
  const colours = client.getFeature("textDocument/semanticTokens").getProvider(open)?.full;
  const legend = client.initializeResult?.capabilities.semanticTokensProvider?.legend;
  if (!rename || !colours || !legend) {
    return Disposable.from();
  }
  return Disposable.from(
    languages.registerRenameProvider(files, rename),
    languages.registerDocumentSemanticTokensProvider(files, colours, legend),
  );
}
