import type { Setup } from "../setup.ts";

export const setup: Setup = {
  isPresent: () => false,
  install: () => Promise.reject(new Error("This host is not built yet")),
  uninstall: () => Promise.resolve([]),
  print: () => Promise.resolve({}),
};
