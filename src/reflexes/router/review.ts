import { didYouMean } from "../../platform/suggest.ts";
import { HOSTS } from "../../hosts/table.ts";
import { fault, type Finding, type ReviewModule, warning } from "../../core/finding.ts";

export const review: ReviewModule["review"] = async ({ config }) => {
  const findings = await Promise.all(Object.entries(config.router).map(([name, routes]) => reviewHost(name, routes)));
  return findings.flat();
};

async function reviewHost(name: string, routes: Record<string, string>): Promise<Finding[]> {
  const host = HOSTS.find((row) => row.name === name);
  if (!host?.subagents) {
    const routable = HOSTS.filter((row) => row.subagents).map((row) => row.name);
    const why = host
      ? `Rouse cannot route the subagents of ${host.title}.`
      : `there is no such host.${didYouMean(name, routable)}`;
    return [warning(`router.${name} has no effect: ${why}`, `The router knows ${routable.join(" and ")}.`)];
  }
  const { subagents } = await host.subagents();
  return Object.entries(routes).flatMap(([agentType, model]): Finding[] => {
    const why = subagents.rejects(model);
    const message = `router.${name}.${agentType} is "${model}", which ${host.title} would reject, so it is not sent.`;
    return why ? [fault(message, `Choose another: ${why}.`)] : [];
  });
}
