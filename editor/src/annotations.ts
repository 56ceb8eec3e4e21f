// Gives the Lua server the types of a machine's tables and of a test's calls.
//
// They are copied into the project, because the extension's own path differs for each user and
// version, and so has no place in settings that a team shares.

import { Uri, workspace } from "vscode";

const FILES = ["fsm.lua"];
const FOLDER = ".vscode/fsm";
const LIBRARY = "workspace.library";

export async function supplyAnnotations(extension: Uri): Promise<void> {
  for (const { uri: project } of workspace.workspaceFolders ?? []) {
    const lua = workspace.getConfiguration("Lua", project);
    // The setting exists only if the Lua server's extension is installed.
    const isServed = lua.inspect(LIBRARY)?.defaultValue !== undefined;
    const library = lua.get<string[]>(LIBRARY, []);
    const hasOwnCopy = library.some((entry) => /(^|[\\/])fsm\.lua$/.test(entry));
    if (isServed && !hasOwnCopy && workspace.getConfiguration("fsm").get("annotations")) {
      for (const file of FILES) {
        const [from, to] = [Uri.joinPath(extension, file), Uri.joinPath(project, FOLDER, file)];
        await workspace.fs.copy(from, to, { overwrite: true });
      }
      if (!library.includes(FOLDER)) {
        await lua.update(LIBRARY, [...library, FOLDER]);
      }
    }
  }
}
