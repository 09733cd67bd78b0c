import type { Places } from "../places.ts";

export const places: Places = {};
