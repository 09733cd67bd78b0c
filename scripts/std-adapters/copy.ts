import { cpSync } from "node:fs";

export function copySync(source: string, destination: string, options: { overwrite?: boolean } = {}): void {
  cpSync(source, destination, { recursive: true, force: options.overwrite ?? false, errorOnExist: true });
}
