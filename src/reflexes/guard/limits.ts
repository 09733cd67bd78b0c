/** The longest line that is parsed, in characters. */
export const MAX_LENGTH = 1 << 20;
/** How deep groups, substitutions, wrappers and nested shells are followed. */
export const MAX_DEPTH = 64;
/** How much text and how many commands loops and expansions may yield: a character costs 1, a command or a word 100. */
export const MAX_EFFORT = 8 << 20;
export const COMMAND_EFFORT = 100;

export class OverLimit extends Error {}
