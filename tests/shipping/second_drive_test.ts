// Windows has a root per drive, and confinement must keep a project that is not on the home folder's.
import { assertEquals, assertStringIncludes } from "@std/assert";
import { join } from "../../src/platform/path.ts";
import { Conversation } from "../support/conversation.ts";
import { labTestWith } from "../support/programs.ts";

const DRIVE = Deno.env.get("ROUSE_TEST_SECOND_DRIVE");

labTestWith(
  { found: DRIVE, lack: "it is not set" },
  "a project on the drive ROUSE_TEST_SECOND_DRIVE survives a compaction",
  async (lab) => {
    const folder = Deno.makeTempDirSync({ dir: DRIVE });
    try {
      const project = lab.repository(join(folder, "my project"));
      await lab.install("claude-code", "--project", project);
      const conversation = new Conversation(lab, "claude-code", project);
      await conversation.user("Move the invoice export to the new queue.");
      await conversation.say("I have started on the producer.");
      const { context } = await conversation.compact();
      assertStringIncludes(context, "Keep commits small.");
      assertStringIncludes(context, "invoice export");
      assertEquals(lab.errors(), "");
    } finally {
      lab.remove(folder);
    }
  },
);
