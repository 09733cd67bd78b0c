import { assertEquals } from "@std/assert";
import { MIGRATION, P1017, past } from "../history/search/support.ts";
import { BOTH_HOSTS } from "../support/conversation.ts";
import { realHostTest } from "./support/hosts.ts";

for (const name of BOTH_HOSTS) {
  realHostTest(`${name}: after a command fails, the model reads the earlier fix once`, async (world) => {
    const { lab, model, hosts: { [name]: host } } = world;
    await lab.install(name);
    past(lab, MIGRATION, { daysAgo: 7 });
    await lab.rouse(["index"]);
    const failing = host.shell(`echo '${P1017}'; false`);
    model.script(failing, failing, host.shell("true"));
    await host.prompt("Start the server.");
    assertEquals(model.turns.at(-1).text.split("got past this error").length - 1, 1);
    assertEquals(lab.errors(), "");
  });
}
