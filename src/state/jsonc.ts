// JSON as people write it, and errors that point at the place. Loaded only when plain JSON.parse is not enough.
import { parse } from "@std/jsonc";
import { findNodeAtLocation, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { nearest } from "../platform/suggest.ts";
import type { Misfit } from "./shape.ts";

const NESTING_LIMIT = 200;

/** Accepts comments and trailing commas; a file with nothing else reads as `{}`. Throws `path:line:column: cause`. */
export function parseJsonc(path: string, text: string): unknown {
  refuseDeepNesting(path, text);
  try {
    return parse(text);
  } catch (error) {
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (!errors[0] && !tree) return {};
    throw errors[0] ? syntaxError(path, text, errors[0]) : error;
  }
}

/** The parsers recurse, so depth is checked first. Brackets inside strings only make the count cautious. */
export function refuseDeepNesting(path: string, text: string): void {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = "[{".includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > NESTING_LIMIT) throw new SyntaxError(`${path}: nested more than ${NESTING_LIMIT} levels deep`);
  }
}

export function syntaxError(path: string, text: string, { error, offset }: ParseError): SyntaxError {
  const cause = printParseErrorCode(error).replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
  const plainCause = cause === "invalid comment token" ? "comments are not allowed in this file" : cause;
  return new SyntaxError(`${path}:${positionOf(text, offset)}: ${plainCause}`);
}

/** One line each: file, line, field and the cure. */
export function describeMisfits(path: string, text: string, misfits: Misfit[]): string[] {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return misfits.map(({ field, wanted, validKeys = [] }) => {
    const node = tree && findNodeAtLocation(tree, field);
    const place = `${path}:${positionOf(text, (node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0)}`;
    const name = field.length ? `"${field.join(".")}"` : "the top level";
    if (wanted) return `${place}: ${name} must be ${wanted}`;
    const guess = nearest(String(field.at(-1)), validKeys);
    return `${place}: ${name} is not a setting; ${guess ? `did you mean "${guess}"?` : `use ${validKeys.join(", ")}`}`;
  });
}

function positionOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${lines.length}:${lines.at(-1)!.length + 1}`;
}
