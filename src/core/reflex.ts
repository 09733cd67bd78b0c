// What a reflex is given and what it gives back.
import type { Adapter } from "./host.ts";
import type { Access } from "../platform/confine.ts";
import type { Config } from "../state/config.ts";
import type { Home } from "../state/home.ts";
import type { Marks } from "../state/marks.ts";
import type { Project } from "../state/project.ts";
import type { Answer, Call, Event, Verdict } from "./event.ts";
import type { Part, Slot } from "./slot.ts";

/** The mark of a conversation that has been given the thread. */
export const THREAD_TOLD = "thread-told";

/** Where a hook call finds itself. */
export interface Scene {
  host: Adapter;
  call: Call;
  /** The conversation's key: host, session and agent. */
  conversation: string;
  marks: Marks;
  home: Home;
  config: Config;
  /** Undefined outside every project: then read no project file and store nothing that was said. */
  project?: Project;
  slot: Slot;
  /** Calls `read` for the first reflex that asks, and gives the others the same value. */
  once<T>(read: (scene: Scene) => T): T;
  /** Add writes that the answer does not depend on. They run once it is out. */
  afterAnswer: ((answer: Answer) => void | Promise<void>)[];
}

/**
 * Called before confinement, so it may read only Rouse's own files. Returns nothing when it has nothing to do,
 * which is the usual and the fastest case.
 */
export type Reflex = (event: Event, scene: Scene) => Reaction | undefined | Promise<Reaction | undefined>;

export interface Reaction {
  /** The permissions that it needs beyond Rouse's own files. `run` is refused on tool events, `net` always. */
  access?: Access;
  /** Called once the process is confined, with what the reflexes before it have put into this answer. */
  run(earlier: Section[]): Outcome | undefined | Promise<Outcome | undefined>;
}

export interface Outcome {
  sections?: Section[];
  /** Lines for the user. */
  notices?: string[];
  verdict?: Verdict;
  model?: string;
  hold?: Hold;
}

/** A reflex's outcome, or that of enforcing a hold. */
export type Result = Outcome & Pick<Answer, "stop" | "aboutHold">;

/** A piece of context for the model. It must be deterministic, since separate processes cut pages from it. */
export interface Section {
  part: Part;
  /** What it is and where it comes from. Always delivered, even when the body does not fit. */
  heading: string;
  body: string;
  /** Follows the body when all of it is there. */
  footer?: string;
  /** The file in which the agent can read what did not fit. */
  path?: string;
  /** A body of at most this many characters that still stands on its own; used instead of cutting. */
  shrink?(length: number): string;
  /** Called when all of the body has gone into the answer. */
  onDelivered?(): void;
  /** The id of the handoff that this is, for a delivery that another process completes. */
  handoff?: string;
}

export interface Hold {
  /** Stable while the fault is the same: `rouse unblock` waives by it. */
  cause: string;
  /** What is wrong and how to put it right, in whole sentences. */
  message: string;
  /** Prompts, commands and edits that repair this file are let through. */
  file?: string;
  /** Whether a setting can cure it, so that Rouse's config may be edited too. */
  isCuredInConfig?: boolean;
}

/** What a reflex's module exports. */
export interface ReflexModule {
  react: Reflex;
  /**
   * Needed by a reflex that can hold. Called at each prompt and tool call while its hold stands. The hold stays if
   * this returns nothing or an outcome with a hold; any other outcome lifts it and is delivered.
   */
  recheck?: Reflex;
}
