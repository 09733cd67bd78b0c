import { exists } from "../../platform/files.ts";
import { IS_WINDOWS, join } from "../../platform/path.ts";
import { env, inUserHome, OS } from "../../platform/system.ts";
import { movableFolder } from "../shared/folders.ts";

const EDITORS = ["Code", "Code - Insiders", "VSCodium", "Cursor", "Windsurf"];

export function clineFolder(): string {
  return movableFolder("CLINE_DIR", ".cline");
}

export function dataFolder(): string {
  return env("CLINE_DATA_DIR") ? movableFolder("CLINE_DATA_DIR") : join(clineFolder(), "data");
}

/** The storage of Cline's extension, in each editor that has it. */
export function extensionFolders(): string[] {
  return EDITORS.map((editor) => join(editorSettings(), editor, "User", "globalStorage", "saoudrizwan.claude-dev"))
    .filter(exists);
}

/** The one to use comes first. The command line reads both, and the extension only that in Documents. */
export function hookFolders(): string[] {
  const folders = [inUserHome("Documents", "Cline", "Hooks"), join(clineFolder(), "hooks")];
  return extensionFolders().length > 0 || exists(inUserHome("Documents", "Cline")) ? folders : folders.reverse();
}

function editorSettings(): string {
  if (IS_WINDOWS) return movableFolder("APPDATA", "AppData", "Roaming");
  return OS === "darwin" ? inUserHome("Library", "Application Support") : movableFolder("XDG_CONFIG_HOME", ".config");
}
