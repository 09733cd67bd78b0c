// payload -> host.decode -> events -> confine -> reflexes -> answer -> host.encode -> output
import type { Call } from "../core/event.ts";
import type { Adapter } from "../core/host.ts";
import type { Scene } from "../core/reflex.ts";
import { parseSlot } from "../core/slot.ts";
import { detectHost, findHost } from "../hosts/table.ts";
import type { JsonObject } from "../platform/json.ts";
import { enabledReflexes } from "../reflexes/table.ts";
import { loadConfig, type LoadedConfig } from "../state/config.ts";
import { type Config, defaultConfig, REFLEX_NAMES } from "../state/config_shape.ts";
import { type Home, isSwitchedOff } from "../state/home.ts";
import { conversationKey, Marks } from "../state/marks.ts";
import { swallow } from "../state/swallow.ts";
import { isIdle } from "./idle.ts";
import type { HookOptions } from "./options.ts";

export interface Handled {
  /** The one document to print, or nothing. */
  output?: string;
  /** For standard error, with exit code 2. */
  refusal?: string;
  /** Call it once the answer is out: it makes the writes that can wait. */
  finish?(): Promise<void>;
}

/** Confines this process for good before any reflex runs, unless it `isConfined` already. */
export async function handle(
  payload: JsonObject,
  home: Home,
  options: HookOptions,
  isConfined: boolean = false,
): Promise<Handled | undefined> {
  const own = await loadConfig(home);
  const loaded = isSwitchedOff() ? switchedOff(own) : own;
  if (!loaded) return undefined;
  const { adapter: host } = await (options.host ? findHost(options.host) : detectHost(payload)).load();
  const call = host.decode(payload, options.event);
  if (!call) return undefined;

  const scene = sceneOf(host, call, home, loaded.config, options);
  if (await isIdle(scene, loaded, options)) return { output: host.encode({}, call, payload) };
  const answer = await (await import("./answer.ts")).answer(scene, payload, loaded, options, isConfined);
  return {
    output: host.encode(answer, call, payload),
    refusal: host.refusesByExitCode?.(payload) ? answer.verdict?.reason : undefined,
    async finish() {
      for (const write of scene.afterAnswer) await swallow(home, "after the answer", () => write(answer));
    },
  };
}

/** Without its project, which `locate` adds. */
export function sceneOf(host: Adapter, call: Call, home: Home, config: Config, options: HookOptions): Scene {
  const conversation = conversationKey(host.name, call.session, call.agent);
  // Pages follow with prompts and tool calls, and only a reflex that can hold is sure to have entries for those.
  const canFollowUp = enabledReflexes(config).some(({ holds }) => holds);
  const slot = parseSlot(
    options.part,
    options.layout,
    canFollowUp ? host.cap : host.cap && { ...host.cap, followsUp: false },
  );
  const known = new Map<unknown, unknown>();
  const scene: Scene = {
    host,
    call,
    conversation,
    marks: new Marks(home, conversation),
    home,
    config,
    slot,
    afterAnswer: [],
    once<T>(read: (scene: Scene) => T): T {
      if (!known.has(read)) known.set(read, read(scene));
      return known.get(read) as T;
    },
  };
  return scene;
}

/** `ROUSE_OFF` leaves only the administrator's rules. */
function switchedOff({ config: { admin } }: LoadedConfig): LoadedConfig | undefined {
  const reflexes = Object.fromEntries(REFLEX_NAMES.map((name) => [name, false]));
  return admin && { config: { ...defaultConfig(), reflexes, admin }, problems: [] };
}
