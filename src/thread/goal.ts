// Which requests set a goal. The first prompt may be a greeting, and the user may turn to something else midway.
import { dirname, isWithin } from "../platform/path.ts";
import { type Fold, settled } from "./fold.ts";
import { ECHO_TURNS, GOAL_SUBSTANCE, LEAST_SUBSTANCE, type Request } from "./turn.ts";

/** A prompt that says less needs the later talk to confirm it as a new goal. */
const FULL_REQUEST = 9;

/** Among the closed turns, oldest first. The last is in force. */
export function goalsOf(fold: Fold): Request[] {
  const origin = originOf(fold.requests);
  if (!origin) return [];
  const goals = [origin];
  for (const request of fold.requests) {
    if (request.turn <= origin.turn || !turnsAway(request, fold)) continue;
    // Of several such prompts with no edit between them, the one that says most set the goal.
    const rival = goals.at(-1)!;
    const isApart = rival === origin ||
      fold.files.some(({ firstTurn }) => firstTurn >= rival.turn && firstTurn < request.turn);
    if (isApart) goals.push(request);
    else if (request.substance > rival.substance) goals[goals.length - 1] = request;
  }
  return goals;
}

// Of the prompts up to the first edit, the first that says nearly as much as any. One that set no tool going counts
// less, and not at all if it is slight and another did.
function originOf(requests: Request[]): Request | undefined {
  const firstEdit = requests.findIndex(({ edits }) => edits > 0);
  const opening = requests.slice(0, firstEdit < 0 ? 4 : firstEdit + 1);
  const startsWork = opening.some(({ acted, fullSubstance }) => acted && fullSubstance >= 1);
  const force = ({ substance, fullSubstance, acted }: Request) => {
    const says = Math.min(20, (substance + fullSubstance) / 2);
    return acted ? says + Math.min(says, 2) : startsWork && says < LEAST_SUBSTANCE ? 0 : says * 0.6 + Math.min(says, 1);
  };
  const most = Math.max(...opening.map(force));
  return most > 0
    ? opening.find((request) => force(request) >= most * 0.65)
    : requests.find(({ fullSubstance }) => fullSubstance >= 2) ?? requests[0];
}

// It asks for something in new words, and the edits leave the old files for good.
function turnsAway(request: Request, { files, turns }: Fold): boolean {
  const newWords = request.newWords.split(" ").length - 2;
  if (!request.acted || request.substance < LEAST_SUBSTANCE || newWords < request.fullSubstance * 0.5) return false;
  const before = files.filter(({ firstTurn }) => firstTurn < request.turn);
  const since = files.filter(({ lastTurn }) => lastTurn >= request.turn);
  const opened = since.filter(({ firstTurn }) => firstTurn >= request.turn).sort((a, b) => a.firstTurn - b.firstTurn);
  if (before.length === 0 || opened.length === 0 || opened.length < since.length * 0.85) return false;
  // Straight on to a neighbouring file is the next step of the same work.
  const folder = dirname(opened[0]!.path);
  const isNear = ({ path }: { path: string }) => isWithin(dirname(path), folder) || isWithin(folder, dirname(path));
  const echoRate = request.echoes / Math.max(1, Math.min(ECHO_TURNS, turns - request.turn));
  if (request.substance < FULL_REQUEST) return echoRate >= 0.6 && opened.length >= 3 && !before.some(isNear);
  if (request.edits > 0 && before.length > 1 && before.some(isNear)) return false;
  // Late in a long piece of work, a few new files are only its last part.
  if (turns - request.turn < 3) return opened.length >= before.length / 2;
  return opened.length >= before.length * (echoRate >= 0.35 ? 1 : 6) && (request.edits <= 1 || echoRate >= 0.35);
}

/** Whether there is work here to come back to, and not only a greeting or a side question. */
export function holdsWork(open: Fold): boolean {
  if (open.files.length > 0 || open.plan !== undefined || open.turns >= 5) return true;
  const interrupted = open.turn?.replied === false || open.turn?.sinceReply.busy;
  return settled(open).requests.some(({ substance, acted }) => substance >= GOAL_SUBSTANCE && (acted || interrupted));
}
