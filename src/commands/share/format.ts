// The file of `rouse export`. What is read from one is untrusted, so only these fields pass, redacted and bounded.
import * as z from "zod";
import { NOTE_KINDS, NOTE_LIMIT } from "../../history/notes.ts";
import { now } from "../../platform/system.ts";
import { head, printable } from "../../platform/text.ts";
import { redact } from "../../state/redact.ts";
import { tidy } from "../../state/tidy.ts";

export const FORMAT_NAME = "rouse-thread";
export const FORMAT_VERSION = 1;

const TEXT_LIMIT = 8_000;

/** `clean` is applied to every text first. A function, so that other commands do not pay for building the schema. */
// deno-lint-ignore explicit-function-return-type explicit-module-boundary-types
export function threadSchema(clean: (text: string) => string = (text) => text) {
  const text = z.string().transform((each) => head(redact(printable(clean(head(each, 2 * TEXT_LIMIT)))), TEXT_LIMIT));
  const line = (length: number) => z.string().transform((each) => tidy(clean(each), length));
  const count = z.number().int().min(0).max(Number.MAX_SAFE_INTEGER);
  const time = z.number().min(0).transform((at) => Math.min(at, now()));
  const flag = z.boolean().optional();
  const source = { offset: count, at: time };
  const isInside = (path: string) => !/^[\\/~]|^[a-z]:|(?:^|[\\/])\.\.(?:[\\/]|$)/i.test(path);
  const failure = z.object({ exitCode: z.number().int(), lines: z.array(line(400)).max(50) });
  const planItem = z.object({ text: line(240), status: z.enum(["open", "active", "done"]) });

  const turn = z.object({
    ...source,
    number: count,
    prompt: text,
    pasted: line(1_000).optional(),
    answered: z.object({ kind: z.enum(["option", "dialog", "offer"]), text: line(1_000) }).optional(),
    isGoal: flag,
    replies: z.array(z.object({ ...source, text, isPlan: flag, followsSetback: flag })).max(50),
    isClosed: z.boolean(),
    toolCalls: count,
    files: z.array(z.object({ ...source, path: line(1_000).refine(isInside, "leads out of the project") })).max(200),
    checks: z.array(z.object({ ...source, command: line(400), failure: failure.optional() })).max(50),
    isShipped: flag,
    plan: z.object({ ...source, items: z.array(planItem).max(100) }).optional(),
    subagents: z.array(z.object({ ...source, text, task: line(120) })).max(50).optional(),
  }).refine(({ isClosed, replies }) => !isClosed || replies.length > 0, "is closed without a reply");

  return z.object({
    format: z.literal(FORMAT_NAME),
    version: z.literal(FORMAT_VERSION),
    host: z.string().regex(/^[a-z][a-z0-9-]{0,23}$/),
    branch: line(100).transform((name) => name.replaceAll(" ", "-")).optional(),
    startedAt: time,
    lastAt: time,
    goal: line(600).optional(),
    summary: z.object({ ...source, text }).optional(),
    turns: z.array(turn).min(1).max(200),
    notes: z.array(z.object({
      about: z.enum(NOTE_KINDS),
      text: line(NOTE_LIMIT),
      at: time,
      anchor: z.object({
        path: line(1_000).refine(isInside, "leads out of the project"),
        start: count.min(1),
        end: count,
        hash: z.string().regex(/^\w{1,64}$/),
        length: count,
      }).optional(),
    })).max(1_000),
  });
}

export type ThreadFile = z.output<ReturnType<typeof threadSchema>>;
