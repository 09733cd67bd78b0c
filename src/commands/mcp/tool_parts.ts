// What the server's tools have in common.
import * as z from "zod";
import type { CallToolResult, ToolAnnotations } from "./sdk.ts";

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
export const ADDS: ToolAnnotations = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: false,
  openWorldHint: false,
};
export const project: z.ZodOptional<z.ZodString> = z.string().optional()
  .describe("Your workspace's absolute path. Default: where the server was started");

export function result(text: string): CallToolResult {
  return { content: [{ type: "text", text: text.toWellFormed() }] };
}
