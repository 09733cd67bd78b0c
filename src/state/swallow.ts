import type { Home } from "./home.ts";

/** The failure policy: an error costs only this step's result, and goes to the log that `rouse doctor` shows. */
export async function swallow<T>(home: Home, where: string, step: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await step();
  } catch (error) {
    (await import("./log.ts")).logError(home, where, error);
    return undefined;
  }
}
