import { parse as parseLeniently, type ParseError } from "jsonc-parser";

export function parse(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parseLeniently(text, errors, { allowTrailingComma: true });
  if (errors[0]) throw new SyntaxError(`Cannot parse JSONC at offset ${errors[0].offset}`);
  return value;
}
