export const PAGE_STYLE = `
:root {
  --page: #f7f6f2; --card: #fff; --ink: #1e2420; --faint: #5d665f; --line: #dcdfd8; --branch: #93b39d;
  --green: #1d6b3f; --green-wash: #e6f2ea; --amber: #8f5700; --red: #b3261e; --code: #eff0eb;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #121614; --card: #1a201c; --ink: #e4e9e5; --faint: #9ba79e; --line: #2f3932; --branch: #4d7259;
    --green: #7fd39d; --green-wash: #192d21; --amber: #f0b95c; --red: #ff9a90; --code: #252d27;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 58rem; margin: 0 auto; padding: 2.5rem 1.5rem; background: var(--page); color: var(--ink);
  font: 0.95rem/1.5 Inter, system-ui, -apple-system, "Segoe UI", sans-serif; overflow-wrap: anywhere;
}
h1, h2, h3, p, ul, pre { margin: 0; }
ul { padding: 0; list-style: none; }
h1 { margin: 0.4rem 0 0.9rem; font-size: 1.2rem; font-weight: 500; line-height: 1.45; }
h2 { font-size: 1.05rem; }
h3 { font-size: 0.95rem; }
small { margin-left: 0.3rem; color: var(--faint); font-size: 0.85rem; font-weight: 400; }
code, pre { border-radius: 4px; background: var(--code); font: 0.88em/1.5 var(--mono); }
code { padding: 0.1em 0.3em; }
pre { margin: 0.4rem 0; padding: 0.5rem 0.7rem; white-space: pre-wrap; }
:focus-visible { border-radius: 6px; outline: 3px solid var(--green); outline-offset: 2px; }

.kicker { color: var(--green); font-size: 0.8rem; font-weight: 700; letter-spacing: 0.06em; text-transform: uppercase; }
.facts { display: flex; flex-wrap: wrap; gap: 0.4rem; }
.facts li, .level {
  padding: 0.05rem 0.6rem; border: 1px solid var(--line); border-radius: 1rem; color: var(--faint); font-size: 0.8rem;
}
.aside { margin-top: 0.8rem; color: var(--faint); }
.gap { color: var(--faint); font-style: italic; }
.label { color: var(--faint); }
.next {
  margin: 1.4rem 0; padding: 1rem 1.2rem; border-left: 5px solid var(--green); border-radius: 8px;
  background: var(--green-wash); font-size: 1.05rem;
}
.next strong { display: block; color: var(--green); }

summary { display: flex; gap: 0.6rem; align-items: center; list-style: none; cursor: pointer; }
summary::-webkit-details-marker { display: none; }
summary::before {
  flex: none; width: 0.45rem; height: 0.45rem; border: solid var(--faint); border-width: 0 2px 2px 0;
  transform: rotate(-45deg); content: "";
}
details[open] > summary::before { transform: translateY(-2px) rotate(45deg); }
.level { flex: none; margin-left: auto; }
.layer { margin: 0.8rem 0; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
.layer > summary { padding: 0.8rem 1.2rem; }
.groups, .root { padding: 0 1.2rem 1.1rem; }
.groups { display: grid; gap: 1rem; grid-template-columns: minmax(0, 1fr); }

.claims > li { position: relative; margin-top: 0.3rem; padding-left: 1.3rem; }
.claims > li::before, .mark { position: absolute; left: 0.1rem; color: var(--faint); }
.point::before { content: "•"; }
.done > .mark::before { color: var(--green); content: "✓"; }
.active > .mark::before { color: var(--amber); content: "▸"; }
.open > .mark::before { content: "○"; }
.failed > .mark::before { content: "✗"; }
.failed > .mark, .failed > .label { color: var(--red); font-weight: 600; }
.active { font-weight: 600; }
.files .claims, .deliverables .claims { display: flex; flex-wrap: wrap; gap: 0 0.4rem; }
.files .claims > li, .deliverables .claims > li {
  padding: 0.1rem 0.5rem; border-radius: 4px; background: var(--code); font: 0.85rem/1.6 var(--mono);
}
.more > summary { width: fit-content; padding: 0.3rem 0 0 0.1rem; color: var(--green); font-size: 0.85rem; }
.claims:has(+ .more:not([open])) > li[data-extra] { display: none; }
.more[open] > summary::before { transform: translateY(2px) rotate(-135deg); }

.tree { --indent: 1.6rem; }
.tree .tree { margin-left: calc(var(--indent) * 0.7); }
.tree .tree > li { position: relative; padding: 0.6rem 0 0 var(--indent); }
.tree .tree > li::before, .tree .tree > li:not(:last-child)::after {
  position: absolute; top: 0; left: 0; border-left: 2px solid var(--branch); content: "";
}
.tree .tree > li::before {
  width: calc(var(--indent) - 2px); height: 1.8rem; border-bottom: 2px solid var(--branch); border-radius: 0 0 0 10px;
}
.tree .tree > li::after { bottom: 0; }
.node { padding: 0.5rem 0.9rem; border: 1px solid var(--line); border-radius: 8px; }
.plain { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; }
.originary > .node, .primary > .node { border-color: var(--branch); background: var(--green-wash); }
.plain .claims > li { margin: 0; padding: 0; }
:is(.plain, .files, .deliverables) .claims > li::before { content: none; }

.timeline .claims > li {
  display: grid; gap: 0 1rem; grid-template-columns: 8.5rem minmax(0, 1fr); margin: 0 0 0 0.4rem;
  padding: 0.35rem 0 0.35rem 1.2rem; border-left: 2px solid var(--branch);
}
.timeline .claims > li::before {
  top: 0.7rem; left: -7px; width: 8px; height: 8px; border: 2px solid var(--green); border-radius: 50%;
  background: var(--card); content: "";
}
.timeline bdi:only-child { grid-column: 1 / -1; }
time { color: var(--faint); font-size: 0.85rem; font-variant-numeric: tabular-nums; line-height: 1.7; }

footer { display: grid; gap: 0.6rem; margin-top: 1.6rem; color: var(--faint); font-size: 0.85rem; }
footer h2 { font-size: inherit; }
footer li { margin-bottom: 0.25rem; }

@media (max-width: 40rem) {
  body { padding: 1.2rem 0.7rem; }
  h1 { font-size: 1.05rem; }
  small { display: none; }
  .tree { --indent: 0.6rem; }
  .layer > summary, .groups, .root, .node { padding-inline: 0.7rem; }
  .timeline .claims > li { grid-template-columns: minmax(0, 1fr); }
}
`;
