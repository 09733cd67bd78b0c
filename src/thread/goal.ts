// Which requests set a goal. The first prompt may be a greeting, and the user may turn to something else midway.
import { dirname, isWithin } from "../platform/path.ts";
import { type Fold, settled } from "./fold.ts";
import { ECHO_TURNS, GOAL_SUBSTANCE, LEAST_SUBSTANCE, type Request } from "./turn.ts";

/** Oldest first; the last is in force. The fold must be settled. */
export function goalsOf(fold: Fold): Request[] {
  const origin = originOf(fold.requests);
  if (!origin) return [];
  const goals = [origin];
  for (const request of fold.requests) {
    if (request.turn > origin.turn && turnsAway(request, goals.at(-1)!, fold)) goals.push(request);
  }
  return goals;
}

// Of the prompts up to the first edit, the first that says nearly as much as any. One that set no tool going counts less.
function originOf(requests: Request[]): Request | undefined {
  const firstEdit = requests.findIndex(({ edits, fullSubstance }) => edits > 0 && fullSubstance >= 2);
  const opening = requests.slice(0, firstEdit < 0 ? 4 : firstEdit + 1);
  const force = ({ substance, fullSubstance, acted }: Request) =>
    Math.min(20, (substance + fullSubstance) / 2) * (acted ? 1 : 0.6);
  const most = Math.max(...opening.map(force));
  return opening.find((request) => force(request) >= most * 0.65);
}

// It asks for something in new words, the talk keeps coming back to them, and the edits leave the old files for good.
function turnsAway(request: Request, goal: Request, { files, turns }: Fold): boolean {
  const before = files.filter(({ firstTurn }) => firstTurn >= goal.turn && firstTurn < request.turn);
  const since = files.filter(({ lastTurn }) => lastTurn >= request.turn);
  const opened = since.filter(({ firstTurn }) => firstTurn >= request.turn).sort((a, b) => a.firstTurn - b.firstTurn);
  if (before.length === 0 || opened.length === 0 || opened.length < since.length * 0.85) return false;
  // Straight on to a neighbouring file is the next step of the same work.
  const folder = dirname(opened[0]!.path);
  if (request.edits > 0 && before.some(({ path }) => isWithin(dirname(path), folder))) return false;

  const newWords = request.newWords.split(" ").length - 2;
  const echoRate = request.echoes / Math.max(1, Math.min(ECHO_TURNS, turns - request.turn));
  if (newWords < request.fullSubstance * 0.4) return false;
  if (request.substance >= Math.max(2 * GOAL_SUBSTANCE, Math.min(goal.substance, 20) * 0.7)) {
    return turns - request.turn < 2 || (echoRate >= 0.3 && opened.length >= 2);
  }
  return request.substance >= LEAST_SUBSTANCE && request.acted && opened.length === since.length &&
    opened.length >= 3 && echoRate >= 0.6;
}

/** Whether there is work here to come back to, and not only a greeting or a side question. */
export function holdsWork(open: Fold, closed?: Fold): boolean {
  if (open.files.length > 0 || open.plan !== undefined || open.turns >= 5) return true;
  const interrupted = open.turn?.replied === false || open.turn?.sinceReply.busy;
  return (closed ?? settled(open)).requests.some(({ substance, acted }) =>
    substance >= GOAL_SUBSTANCE && (acted || interrupted)
  );
}
