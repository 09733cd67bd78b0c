// What `install` tells the user at its end: the hosts, the projects, what is stored, and any warning.
import { print, warn } from "../../cli/output.ts";
import type { Finding, Installation } from "../../core/finding.ts";
import { tildePath } from "../../platform/system.ts";
import { reviewAll } from "../../reflexes/reviews.ts";
import { enabledReflexes } from "../../reflexes/table.ts";
import { loadConfig, rememberConfig } from "../../state/config.ts";
import { swallow } from "../../state/swallow.ts";
import type { ChosenHost } from "./choose_hosts.ts";

export async function explain(
  installation: Installation,
  hosts: ChosenHost[],
  notes: string[],
  isNews: boolean,
): Promise<void> {
  const { home, config, projects } = installation;
  print(`\nHosts: ${hosts.map(({ title }) => title).join(", ")}`);
  for (const { name, root, entry } of projects) {
    const rules = entry.rules?.length ? `, with the rules in ${entry.rules.join(", ")}` : "";
    print(`Project ${name}: ${tildePath(root)}${rules}`);
  }
  if (projects.length === 0 && Object.keys(config.projects).length === 0) {
    print("No project was registered. Run this in a repository, or add --project DIR.");
  }
  if (isNews) {
    print(`State stays in ${tildePath(home.state)}, for you alone to read:`);
    for (const { name, footprint } of enabledReflexes(config)) print(`  ${name.padEnd(9)}${footprint}`);
  }

  const findings = await reviewAll(installation);
  const sentence = ({ message, cure }: Finding) => [message, cure].filter(Boolean).join(" ");
  const lines = [...findings.filter(({ level }) => level === "info").map(sentence), ...notes];
  if (lines.length) print(`\n${lines.join("\n")}`);
  for (const finding of findings) if (finding.level !== "info") warn(`Warning: ${sentence(finding)}`);
  const loaded = await loadConfig(home);
  await swallow(home, "install", () => rememberConfig(home, loaded));
  for (const problem of loaded.problems) warn(`Warning: ${problem}`);
}
