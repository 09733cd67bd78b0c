/** Bad usage or no match: exit 2. Any other error exits 1. */
export class UsageError extends Error {}
