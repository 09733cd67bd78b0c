// Whether a command runs in an agent's shell, and in which conversation's.
import type { Card } from "../history/cards.ts";
import { HOSTS } from "../hosts/table.ts";
import { isTerminal } from "../platform/stdio.ts";
import { env } from "../platform/system.ts";

/** The sessions in whose shell this process runs. */
export function ownSessions(): string[] {
  return HOSTS.flatMap(({ sessionVariable }) => (sessionVariable && env(sessionVariable)) ?? []);
}

/** The card of the conversation in whose shell this runs. */
export function ownCard(cards: Card[]): Card | undefined {
  const sessions = ownSessions();
  return cards.find(({ session }) => sessions.includes(session));
}

/** False also on a host that does not mark its agent's shell. */
export function isInAgentsShell(): boolean {
  return HOSTS.some(({ sessionVariable, shellVariable = sessionVariable }) => shellVariable && env(shellVariable));
}

// Some hosts give their agent's commands a terminal.
export function mayBeInAgentsShell(): boolean {
  return (!isTerminal("stdout") && !isTerminal("stderr")) || isInAgentsShell();
}
