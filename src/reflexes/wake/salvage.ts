// JSON with comments, read past its syntax errors. Loaded only when JSON.parse is not enough.
import { findNodeAtLocation, getLocation, getNodeValue, type ParseError, parseTree } from "jsonc-parser";
import { refuseDeepNesting, syntaxError } from "../../state/jsonc.ts";

export interface UserJson {
  path: string;
  text: string;
  value: unknown;
  /** Why the file, or a part of it, could not be read. */
  faults: string[];
  /** Whether a syntax error lies inside this field, so that its value may not be what was meant. */
  isDamaged(field: (string | number)[]): boolean;
}

export function salvage(path: string, text: string): UserJson {
  refuseDeepNesting(path, text);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  // One slip sets off several errors; the first is the one to mend.
  const faults = errors.slice(0, 1).map((error) => {
    const field = getLocation(text, error.offset).path.filter((step) => step !== "").join(".");
    return syntaxError(path, text, error).message + (field ? ` at "${field}"` : "");
  });
  return {
    path,
    text,
    value: tree ? getNodeValue(tree) : {},
    faults,
    isDamaged(field) {
      const node = tree && findNodeAtLocation(tree, field);
      if (!node) return false;
      const end = node.offset + node.length;
      const isClosed = text[end - 1] === "}";
      return errors.some(({ offset }) => offset > node.offset && (offset < end || !isClosed));
    },
  };
}
