// A report as one HTML file. It has no script: the layers are <details>, which a keyboard works by itself.
import { clip } from "../../platform/text.ts";
import { type Claim, type Provenance, UNKNOWN } from "./claim.ts";
import { isoTime, localTime } from "../../platform/time.ts";
import { Html, markup } from "./html.ts";
import { PAGE_STYLE } from "./page_style.ts";
import { foremost, type Group, GROUP_TITLES, type Layer, reaches, type Reentry, withoutGaps } from "./report.ts";
import { dormancyWords, EXPLANATIONS, factsLine, gapsLine, introduction, menuOf, shorthandFor } from "./wording.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const STATE_WORDS = { done: "done", active: "under way", open: "open", failed: "failing" };

export function reportPage(report: Reentry): string {
  const { origin, thread, gaps, next, mind } = report;
  const layers = report.layers.filter(({ depth }) => !report.isDepthChosen || reaches(report.depth, depth));
  const missing = gapsLine(report, layers);
  const request = origin?.text ?? UNKNOWN;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Html(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Re-entry: ${clip(request, 70)}</title>
<style>${new Html(PAGE_STYLE)}</style>
</head>
<body>
<header>
<p class="kicker">The request that began it</p>
<h1 dir="auto">${words(request)}</h1>
<ul class="facts">${[...factsLine(report), dormancyWords(report)].map((fact) => markup`<li>${fact}</li>`)}</ul>
${[...(mind === "human" ? [introduction(report)] : []), ...gaps].map((text) => markup`<p class="aside">${text}</p>`)}
</header>
<main>
<p class="next" title="${next.source && sourceWords(next.source)}"><strong>Next action:</strong> ${claimWords(next)}</p>
${withoutGaps(layers).map((layer) => layerMarkup(layer, report))}
${missing && markup`<p class="gap">${missing}</p>`}
</main>
<footer>
${report.menu && menu(report)}
<p>Quoted from session <code>${thread.id}</code> by Rouse: history to verify. Point at a line to see its source.</p>
</footer>
</body>
</html>
`.markup;
}

function layerMarkup({ name, title, depth, groups }: Layer, report: Reentry): Html {
  const content = name === "objectives"
    ? tree(groups, report)
    : markup`<div class="groups">${
      groups.map((group) =>
        markup`<section class="${group.name}">
${groups.length > 1 && markup`<h3>${GROUP_TITLES[group.name]}</h3>`}${claimList(group, report)}</section>`
      )
    }</div>`;
  return markup`<details class="layer" id="${name}"${reaches(report.depth, depth) && markup` open`}>
<summary><h2>${title}</h2><span class="level">${depth}</span></summary>
${content}
</details>
`;
}

// The originary objective holds the primary one, which holds all else.
function tree([originary, primary, ...others]: Group[], report: Reentry): Html {
  const branch = (group: Group, below?: Html) => {
    const title = markup`<h3>${GROUP_TITLES[group.name]} <small>${EXPLANATIONS[group.name]}</small></h3>`;
    const node = group.claims.length === 0 || below
      ? markup`<div class="node plain">${title}${claimList(group, report)}</div>`
      : markup`<details class="node" open><summary>${title}<span class="level">${group.claims.length}</span></summary>
${claimList(group, report)}</details>`;
    return markup`<li class="${group.name}">${node}${below && markup`<ul class="tree">${below}</ul>`}</li>\n`;
  };
  const leaves = markup`${others.map((group) => branch(group))}`;
  return markup`<ul class="tree root">${originary && branch(originary, primary && branch(primary, leaves))}</ul>`;
}

function claimList({ name, claims }: Group, report: Reentry): Html {
  if (claims.length === 0) return markup``;
  const brief = report.mind === "self" && !report.expanded.includes(name);
  const extras = new Set(report.expanded.includes(name) ? [] : foremost(claims).rest);
  const item = (claim: Claim) => {
    const { state, details, source } = claim;
    const shorthand = shorthandFor(name, claim, report);
    return markup`<li class="${state ?? "point"}"${extras.has(claim) && markup` data-extra`} title="${
      sourceWords(source)
    }">${[
      name === "timeline" && !!source.at &&
      markup`<time datetime="${isoTime(source.at)}">${localTime(source.at)}</time>`,
      state && markup`<span class="mark" role="img" aria-label="${STATE_WORDS[state]}"></span>`,
      shorthand
        ? markup`<span class="gap">${shorthand}</span>`
        : claimWords(brief ? { ...claim, text: claim.gist ?? claim.text } : claim),
      !!details?.length && markup`<pre>${details.join("\n")}</pre>`,
    ]}</li>\n`;
  };
  // The extras stay in their place in the list, and the style sheet shows them while the switch after it is open.
  const more = extras.size > 0 && markup`<details class="more"><summary>${extras.size} more</summary></details>`;
  return markup`<ul class="claims">${claims.map(item)}</ul>${more}`;
}

function claimWords({ label, text }: Reentry["next"]): Html {
  return markup`${label && markup`<span class="label">${label}:</span> `}<bdi>${words(text)}</bdi>`;
}

/** Sets what stands between backticks as code. */
function words(text: string): Html {
  return markup`${text.split(/`([^`]{1,400})`/).map((part, at) => at % 2 ? markup`<code>${part}</code>` : part)}`;
}

function sourceWords({ kind, ref, offset, at }: Provenance): string {
  return [`Source: ${kind}`, ref, offset !== undefined && `byte ${offset}`, at && localTime(at)].filter(Boolean)
    .join(", ");
}

function menu(report: Reentry): Html {
  const views = menuOf(report).map(([scope, about]) => markup`<li><code>--scope ${scope}</code> ${about}</li>`);
  return markup`<h2>Other views</h2><ul>${views}</ul>`;
}
