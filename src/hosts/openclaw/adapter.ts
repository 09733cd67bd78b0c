import type { Adapter } from "../host.ts";

export const adapter: Adapter = {
  name: "openclaw",
  canAsk: false,
  decode: () => undefined,
  encode: () => undefined,
  loadsRules: () => false,
};
