import type { Subagents } from "../host.ts";

export const subagents: Subagents = { rejects: () => undefined, folders: () => [], pinsModel: () => false };
