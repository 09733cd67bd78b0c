// Which requests set a goal. The first prompt may be a greeting, and the user may turn to something else midway.
import { type Fold, settled } from "./fold.ts";
import { GOAL_SUBSTANCE, type Request } from "./turn.ts";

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

// It says much, mostly in new words; the talk keeps coming back to them, and the edits move to other files.
function turnsAway(request: Request, goal: Request, fold: Fold): boolean {
  const newWords = request.newWords.split(" ").length - 2;
  const laterTurns = fold.turns - request.turn;
  const touchedSince = fold.files.filter(({ lastTurn }) => lastTurn >= request.turn);
  const opened = touchedSince.filter(({ firstTurn }) => firstTurn >= request.turn).length;
  const workedBefore = fold.files.some(({ firstTurn }) => firstTurn >= goal.turn && firstTurn < request.turn);
  return workedBefore && request.substance >= Math.max(GOAL_SUBSTANCE, Math.min(goal.substance, 20) * 0.7) &&
    newWords >= request.fullSubstance * 0.5 && request.echoes >= laterTurns * 0.4 &&
    opened > 0 && opened >= touchedSince.length * 0.75;
}

/** Whether there is work here to come back to, and not only a greeting or a side question. */
export function holdsWork(open: Fold, closed?: Fold): boolean {
  if (open.files.length > 0 || open.plan !== undefined || open.turns >= 5) return true;
  const interrupted = open.turn?.replied === false || open.turn?.sinceReply.busy;
  return (closed ?? settled(open)).requests.some(({ substance, acted }) =>
    substance >= GOAL_SUBSTANCE && (acted || interrupted)
  );
}
