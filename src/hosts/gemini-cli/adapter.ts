import type { Adapter } from "../host.ts";

export const adapter: Adapter = {
  name: "gemini-cli",
  canAsk: false,
  decode: () => undefined,
  encode: () => undefined,
  loadsRules: () => false,
};
