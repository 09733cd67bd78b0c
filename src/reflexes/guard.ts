import type { Reflex } from "../hook/reflex.ts";

export const react: Reflex = () => undefined;
