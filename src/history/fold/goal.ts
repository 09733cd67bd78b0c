// Which requests set a goal. The first prompt may be a greeting, and the user may turn to something else midway.
import { dirname, isWithin } from "../../platform/path.ts";
import { type Fold, settled } from "./fold.ts";
import { ECHO_TURNS, LEAST_SUBSTANCE, type Request } from "./turn.ts";
import { knows } from "./words.ts";

/** A prompt that says less needs the later talk to confirm it as a new goal. */
const FULL_REQUEST = 9;
/** Saying more than this does not make a prompt more of a goal. */
const FULL_FORCE = 4;
/** A prompt that says this much gives its reasons, as people do when they change course. */
const EXPLAINED_REQUEST = 18;

/** Among the closed turns, oldest first. The last is in force. */
export function goalsOf(fold: Fold): Request[] {
  const origin = originOf(fold.requests);
  if (!origin) return [];
  const goals = [origin];
  for (const request of fold.requests) {
    if (request.turn <= origin.turn) continue;
    const rival = goals.at(-1)!;
    const isApart = rival === origin ||
      fold.files.some(({ firstTurn }) => firstTurn >= rival.turn && firstTurn < request.turn);
    if (isApart && turnsAway(request, fold)) goals.push(request);
    else if (!isApart && outdoes(request, rival, fold)) goals[goals.length - 1] = request;
  }
  return goals;
}

/**
 * The turn beside a goal that tells the rest of it. People describe the trouble, let the agent look, and then ask; which
 * of the two prompts holds the wish cannot be told from structure.
 */
export function companionOf(goal: Request, goals: Request[], { requests, files }: Fold): number | undefined {
  const isOrigin = goal === goals[0];
  const other = requests[requests.indexOf(goal) + (isOrigin ? 1 : -1)];
  if (!other?.acted || goals.includes(other)) return undefined;
  const belongs = isOrigin
    ? goal.edits === 0 && other.substance >= FULL_REQUEST
    : other.substance >= EXPLAINED_REQUEST && files.every(({ firstTurn }) => firstTurn !== other.turn);
  return belongs ? other.turn : undefined;
}

// Both came before the new work's first edit. The news comes first, and then the decision about it.
function outdoes(later: Request, earlier: Request, fold: Fold): boolean {
  const explains = later.acted && later.substance >= Math.max(EXPLAINED_REQUEST, earlier.substance * 0.6);
  if (explains && earlier.edits === 0) return true;
  return later.substance > earlier.substance && turnsAway(later, fold);
}

// Of the prompts up to the first edit, the first that has nearly as much force as any.
function originOf(requests: Request[]): Request | undefined {
  const firstEdit = requests.findIndex(({ edits }) => edits > 0);
  const opening = requests.slice(0, firstEdit < 0 ? 4 : firstEdit + 1);
  const forces = opening.map(forceOf);
  const most = Math.max(...forces);
  if (most > 0) return opening.find((_, index) => forces[index]! >= most * 0.65);
  return requests.find(({ fullSubstance }) => fullSubstance >= 2) ?? requests[0];
}

// A goal is a statement that sets tools going, and the work takes up its words. Greetings and asides do neither.
function forceOf(
  { substance, fullSubstance, acted, edits, echoes, newWords, response = "" }: Request,
  index: number,
  opening: Request[],
): number {
  const isLast = index === opening.length - 1;
  const isQuestion = substance < fullSubstance / 2 && edits === 0;
  const isTakenUp = echoes > 0 || (acted && newWords.split(" ").some((stem) => stem && knows(response, stem)));
  if (fullSubstance === 0) return 0;
  const says = Math.min(fullSubstance, FULL_FORCE) + 2;
  if (acted && !isQuestion) return says * (isTakenUp || fullSubstance >= FULL_FORCE || index === 0 ? 1 : 0.6);
  const isOutdone = opening.slice(index + 1).some((later) =>
    later.acted && later.substance > 2 * substance && later.substance > 2 * FULL_FORCE
  );
  const isAside = isOutdone || (!isLast && echoes === 0 && substance < 2 * FULL_FORCE);
  return says * (isAside ? 0.25 : substance >= 2 * FULL_FORCE ? 0.8 : acted ? 0.7 : isQuestion ? 0.5 : 0.6);
}

// It asks for something in new words, and the edits leave the old files for good.
function turnsAway(request: Request, { files, turns }: Fold): boolean {
  const newWords = request.newWords.split(" ").length - 2;
  if (!request.acted || request.substance < LEAST_SUBSTANCE || newWords < request.fullSubstance * 0.5) return false;
  const before = files.filter(({ firstTurn }) => firstTurn < request.turn);
  const since = files.filter(({ lastTurn }) => lastTurn >= request.turn);
  const opened = since.filter(({ firstTurn }) => firstTurn >= request.turn).sort((a, b) => a.firstTurn - b.firstTurn);
  if (before.length === 0 || opened.length === 0) return false;
  const echoRate = request.echoes / Math.max(1, Math.min(ECHO_TURNS, turns - request.turn));
  // The user explains, the agent looks around first, and the later work mostly lies elsewhere or keeps to those words.
  if (request.edits === 0 && request.substance > EXPLAINED_REQUEST && opened.length >= before.length * 1.5) {
    const isDweltOn = echoRate >= 0.5 && request.substance >= 1.5 * EXPLAINED_REQUEST;
    if (opened.length >= since.length * (isDweltOn ? 0.75 : 1)) return true;
  }
  if (opened.length < since.length * 0.85) return false;
  // Straight on to a neighbouring file is the next step of the same work.
  const folder = dirname(opened[0]!.path);
  const isNear = ({ path }: { path: string }) => isWithin(dirname(path), folder) || isWithin(folder, dirname(path));
  // Early on, too little has followed to confirm or refute it, and both goals are shown anyway.
  if (turns - request.turn < 4 && before.length <= 2 && newWords > LEAST_SUBSTANCE) return true;
  if (request.substance < FULL_REQUEST) return echoRate >= 0.6 && opened.length >= 3 && !before.some(isNear);
  if (request.edits > 0 && before.length > 1 && before.some(isNear)) return false;
  // Late in a long piece of work, a few new files are only its last part.
  if (turns - request.turn < 3) return opened.length >= before.length / 2;
  return opened.length >= before.length * (echoRate >= 0.35 ? 1 : 6) && (request.edits <= 1 || echoRate >= 0.35);
}

/** Whether there is work here to come back to, and not only a greeting or a side question. */
export function holdsWork(open: Fold): boolean {
  const { files, plan, failures, turns, toolCalls, turn } = open;
  if (files.length + failures.length > 0 || plan !== undefined || turns >= 5 || toolCalls >= 6) return true;
  const statements = settled(open).requests.filter(({ substance }) => substance >= LEAST_SUBSTANCE).length;
  const isInterrupted = turn?.replied === false || turn?.sinceReply.busy === true;
  return statements >= (isInterrupted || toolCalls >= 3 ? 1 : 2);
}
