// A re-entry as a script for speech: few items, whole sentences, and no ids, links or markup.
import { hostTitle } from "../../hosts/table.ts";
import { clip, describeAge, oneLine, printable } from "../../platform/text.ts";
import { sentencesOf } from "../../history/fold/sentences.ts";
import type { Claim } from "./claim.ts";
import { foremost, type Group, GROUP_TITLES, inBrief, labelled, type Reentry, shownLayers } from "./report.ts";
import { EXPLANATIONS, menuOf, shorthandFor } from "./wording.ts";

/** A listener cannot skim. */
const ITEM_LIMITS = { self: 3, agent: 3, human: 5 };
const QUOTE_LENGTH = 400;
const SPOKEN_STATES = { done: "Done: ", active: "Under way: ", open: "Still open: ", failed: "" };
const OBJECTIVES = ["originary", "primary", "secondary", "auxiliary"];

/** Paragraphs of plain sentences. */
export function reportScript(report: Reentry): string {
  const { thread, origin, age, gaps, next } = report;
  const groups = shownLayers(report).flatMap(({ groups }) => groups);
  const missing = groups.filter(({ claims }) => claims.length === 0).map((group) => titleOf(group).toLowerCase());
  const where = thread.branch ? ` on the branch ${thread.branch.replace(/[/_-]/g, " ")}` : "";
  const paragraphs = [
    [origin ? `This thread began with a request. ${quote(origin.text)}` : "How this thread began was not persisted."],
    [`It ran in ${hostTitle(thread.host)}${where}, and was last active ${describeAge(age)}`, ...gaps],
    ...groups.map((group) => groupSentences(group, report)),
    missing.length > 0 ? [`Nothing was persisted about ${listOf(missing, "or")}`] : [],
    report.menu ? [`You can also ask for ${menuOf(report).map(([, about]) => about).join(", or for ")}`] : [],
    [`Next action: ${quote(labelled(next))}`],
  ];
  return paragraphs.filter((sentences) => sentences.length > 0)
    .map((sentences) => sentences.map(sentence).join(" ")).join("\n\n");
}

function groupSentences(group: Group, report: Reentry): string[] {
  const { name } = group;
  const claims = group.claims.filter((claim) => !shorthandFor(name, claim, report));
  if (claims.length === 0) return [];
  const whole = name === "status" || report.expanded.includes(name);
  const { shown, rest } = foremost(claims, whole ? Infinity : ITEM_LIMITS[report.mind]);
  const explanation = report.mind === "human" && EXPLANATIONS[name];
  const title = titleOf(group) + (explanation ? `, ${explanation}` : "");
  if (name === "files" || name === "deliverables") {
    const more = rest.length > 0 ? [`${rest.length} more`] : [];
    return [`${title}: ${listOf([...shown.map(({ text }) => quote(text)), ...more], "and")}`];
  }
  const more = rest.length === 1 ? "There is one more" : `There are ${rest.length} more`;
  return [title, ...shown.map(spokenClaim), ...(rest.length > 0 ? [more] : [])];
}

function titleOf({ name }: Group): string {
  if (name === "timeline") return "How it went";
  return OBJECTIVES.includes(name) ? `${GROUP_TITLES[name]} objectives` : GROUP_TITLES[name];
}

function spokenClaim(claim: Claim): string {
  const { label, text, state, source } = claim;
  // Ids mean nothing when heard.
  const spoken = source.kind === "repository" && label
    ? `A commit: ${text}`
    : inBrief(claim).replace(/^[\da-f-]{8,36}, /, "");
  return (state ? SPOKEN_STATES[state] : "") + quote(spoken);
}

function listOf(items: string[], conjunction: string): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

function quote(text: string): string {
  const words = oneLine(text).replace(/(next action):/gi, "$1,").split(" ").map((word) => {
    if (word.includes("://")) return "a link";
    if (/^(?=.{0,8}\d)[\da-f-]{12,}\W?$/.test(word)) return "an id";
    const isPath = /^[`(]?[\w.~/-]+\.\w{1,5}[`),.:]{0,2}$/.test(clip(word, 200)) && word.includes("/");
    return isPath ? word.slice(word.lastIndexOf("/") + 1) : word;
  });
  // A sentence that breaks off is worse to hear than to see.
  const [first = "", ...others] = sentencesOf(words.join(" ")).map(({ text }) => text.trim());
  const end = others.findIndex((_, at) => [first, ...others.slice(0, at + 1)].join(" ").length > QUOTE_LENGTH);
  return [first, ...(end < 0 ? others : others.slice(0, end))].join(" ") || clip(words.join(" "), QUOTE_LENGTH);
}

// Speech programs read square and angle brackets as commands, and spell out markup and emoji.
function sentence(text: string): string {
  const plain = oneLine(
    printable(text).replace(/ [/|] /g, ", ").replaceAll("&&", " and then ").replace(/[`*#]/g, "")
      .replace(/[[\]<>{}|\\_…\p{Extended_Pictographic}\p{So}]|\ufe0f|(?<= )-+/gu, " "),
  );
  return /[.!?。！？]$/.test(plain) ? plain : `${plain.replace(/[,:;]$/, "")}.`;
}
