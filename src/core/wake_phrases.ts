export const UNMISTAKABLE =
  /^(?:waky[\s,-]{1,4}waky|wake\s+up\s+the\s+swarm|reincarnate\s+the\s+swarm|codi\s+(?:wake|reincarnate))/i;
export const EVERYDAY = /^(?:reincarnate|restore\s+context)/i;

/** Whether a prompt is the phrase and at most a few names, and so no request of its own. */
export function onlyWakes(prompt: string): boolean {
  if (prompt.length > 60 || !/^[wrc]/i.test(prompt)) return false;
  return UNMISTAKABLE.test(prompt) ? prompt.split(" ").length <= 6 : /^\W*$/.test(prompt.replace(EVERYDAY, ""));
}
