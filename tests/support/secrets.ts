// Made-up credentials of the usual shapes, built at run time so that no scanner finds one in the repository.
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** A seeded generator of numbers in [0, 1). */
export function seeded(seed) {
  let state = [...String(seed)].reduce((sum, character) => Math.imul(sum, 31) + character.charCodeAt(0), 7);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function secret(kind, seed = kind) {
  const random = seeded(seed);
  const some = (count, alphabet = LETTERS) =>
    Array.from({ length: count }, () => alphabet[Math.floor(random() * alphabet.length)]).join("");
  const pem = "RSA PRIVATE KEY-----";
  return {
    "github": "ghp_" + some(36),
    "openai": "sk-proj-" + some(48),
    "anthropic": "sk-ant-api03-" + some(93) + "AA",
    "stripe": "sk_live_" + some(24),
    "aws": "AKIA" + some(16, LETTERS.slice(0, 26) + "234567"),
    "slack": `xoxb-${some(12, "0123456789")}-${some(13, "0123456789")}-${some(24)}`,
    "password": some(18),
    "pem": `-----BEGIN ${pem}\n${some(64)}\n-----END ${pem}`,
    "aws-example": "AKIA" + "IOSFODNN7EXAMPLE",
    "github-example": "ghp_" + "x".repeat(36),
  }[kind];
}

/** Replaces each {{secret:KIND}} placeholder of the fixtures. */
export function fillSecrets(text) {
  return text.replace(/\{\{secret:([\w-]+)\}\}/g, (_, kind) => secret(kind));
}
