// The one reader of JSON as people write it, with errors that point at the place. Hooks load it only when JSON.parse
// is not enough.
import { parse } from "@std/jsonc";
import { findNodeAtLocation, getLocation, getNodeValue, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Node, ParseError } from "jsonc-parser";
import { nearest } from "../platform/suggest.ts";
import type { Misfit } from "./shape.ts";

const NESTING_LIMIT = 200;

/** What a file may hold beyond JSON. */
export interface JsonExtensions {
  comments?: boolean;
  trailingCommas?: boolean;
}

export interface Jsonc {
  path: string;
  text: string;
  /** As much as can be made out. Undefined for a file with nothing but comments. */
  readonly value: unknown;
  /** With the offsets that editing needs. */
  tree?: Node;
  /** The first syntax error, as `path:line:column: cause`. One slip sets off several, and the first is the one to mend. */
  fault?: string;
  /** The field in which that error lies. */
  faultyField?: string;
  /** Whether a syntax error lies inside this object, so that its value may not be what was meant. */
  isDamaged(field: (string | number)[]): boolean;
}

interface Property {
  field: string[];
  value: unknown;
  /** As `path:line:column`. */
  readonly place: string;
  /** The same object has had this key before. */
  isRepeat: boolean;
}

/** Reads past syntax errors. Throws only for a file that is nested too deeply. */
export function readJsonc(
  path: string,
  text: string,
  { comments, trailingCommas }: JsonExtensions = { comments: true, trailingCommas: true },
): Jsonc {
  refuseDeepNesting(path, text);
  const errors: ParseError[] = [];
  const options = { disallowComments: !comments, allowTrailingComma: trailingCommas, allowEmptyContent: true };
  const tree = parseTree(text, errors, options);
  const [error] = errors;
  return {
    path,
    text,
    tree,
    get value() {
      return tree && (error ? getNodeValue(tree) : parse(text));
    },
    fault: error && `${placeOf(path, text, error.offset)}: ${causeOf(error)}`,
    faultyField: error && getLocation(text, error.offset).path.filter((step) => step !== "").join("."),
    isDamaged(field) {
      const node = tree && findNodeAtLocation(tree, field);
      if (!node) return false;
      const end = node.offset + node.length;
      const isClosed = text[end - 1] === "}";
      return errors.some(({ offset }) => offset > node.offset && (offset < end || !isClosed));
    },
  };
}

/** A file with nothing but comments reads as `{}`. Throws `path:line:column: cause`. */
export function parseJsonc(path: string, text: string): unknown {
  const json = readJsonc(path, text);
  if (json.fault) throw new SyntaxError(json.fault);
  return json.tree ? json.value : {};
}

/** Every key of a file without syntax errors, repeated ones too, each before those inside it. */
export function propertiesOf({ path, text, tree }: Jsonc): Property[] {
  const inside = (node: Node | undefined, parent: string[]): Property[] => {
    const seen = new Set<string>();
    const children = node?.type === "object" ? node.children ?? [] : [];
    return children.flatMap(({ offset, children: [key, value] = [] }) => {
      const field = [...parent, String(key!.value)];
      const isRepeat = seen.has(key!.value);
      seen.add(key!.value);
      const property = {
        field,
        value: getNodeValue(value!),
        isRepeat,
        get place() {
          return placeOf(path, text, offset);
        },
      };
      return [property, ...inside(value, field)];
    });
  };
  return inside(tree, []);
}

/** One line each: file, line, field and the cure. */
export function describeMisfits(path: string, text: string, misfits: Misfit[]): string[] {
  const { tree } = readJsonc(path, text);
  return misfits.map(({ field, wanted, validKeys = [] }) => {
    const node = tree && findNodeAtLocation(tree, field);
    const place = placeOf(path, text, (node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0);
    const name = field.length ? `"${field.join(".")}"` : "the top level";
    if (wanted) return `${place}: ${name} must be ${wanted}`;
    const guess = nearest(String(field.at(-1)), validKeys);
    return `${place}: ${name} is not a setting; ${guess ? `did you mean "${guess}"?` : `use ${validKeys.join(", ")}`}`;
  });
}

/** The parsers recurse, so depth is checked first. Brackets inside strings only make the count cautious. */
function refuseDeepNesting(path: string, text: string): void {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = "[{".includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > NESTING_LIMIT) throw new SyntaxError(`${path}: nested more than ${NESTING_LIMIT} levels deep`);
  }
}

function causeOf({ error }: ParseError): string {
  const cause = printParseErrorCode(error).replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
  return cause === "invalid comment token" ? "comments are not allowed in this file" : cause;
}

function placeOf(path: string, text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${path}:${lines.length}:${lines.at(-1)!.length + 1}`;
}
