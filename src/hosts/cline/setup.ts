import { exists } from "../../platform/files.ts";
import { inUserHome } from "../../platform/system.ts";
import type { Setup } from "../setup.ts";
import { unhookedSetup } from "../shared/unhooked.ts";
import { extensionFolders, places } from "./places.ts";

export const setup: Setup = unhookedSetup(places, () => exists(inUserHome(".cline")) || extensionFolders().length > 0);
