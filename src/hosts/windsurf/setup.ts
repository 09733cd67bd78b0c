import { exists } from "../../platform/files.ts";
import type { Setup } from "../setup.ts";
import { unhookedSetup } from "../shared/unhooked.ts";
import { places, windsurfFolder } from "./places.ts";

export const setup: Setup = unhookedSetup(places, () => exists(windsurfFolder()));
