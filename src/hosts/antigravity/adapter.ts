import type { Adapter } from "../host.ts";

export const adapter: Adapter = {
  name: "antigravity",
  canAsk: false,
  decode: () => undefined,
  encode: () => undefined,
  loadsRules: () => false,
};
