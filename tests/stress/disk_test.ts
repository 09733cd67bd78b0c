import { assertEquals, assertThrows } from "@std/assert";
import { findHome } from "../../src/state/home.ts";
import { appendLog, readLog } from "../../src/state/log.ts";
import { assertHolds, assertLacks } from "../support/assertions.ts";
import { labTest } from "../support/lab.ts";
import {
  assertServed,
  assertWhole,
  everyEvent,
  homeInUse,
  PRIVATE_MOUNT,
  reply,
  riskyCall,
  RULE,
  runUnder,
  start,
  working,
} from "./support.ts";
import { labTestWith, success } from "../support/programs.ts";

/** Each run finds a copy of `folder` on a small disk with no room left. What it made of it is copied back. */
function fillDiskUnder(lab, folder) {
  const script = `disk=$1 folder=$2; shift 2; mkdir -p "$disk" && mount -t tmpfs -o size=1m none "$disk" &&
    cp -a "$folder" "$disk/copy" && mount --bind "$disk/copy" "$folder" || exit 99
    cat /dev/zero >"$disk/filler" 2>/dev/null
    "$@"; code=$?
    umount -l "$folder" && find "$folder" -mindepth 1 -delete && cp -a "$disk/copy/." "$folder" && exit $code`;
  runUnder(lab, [...PRIVATE_MOUNT.slice(0, 3), "sh", "-c", script, "sh", `${lab.root}/disk`, lab.path(folder)]);
}

labTestWith(
  success(PRIVATE_MOUNT),
  "on a full disk hooks still serve, and what was stored stays whole",
  async (lab) => {
    const conversation = await homeInUse(lab);
    const documents = () =>
      Object.entries(lab.files(".rouse")).filter(([path]) => !/\.jsonl$|daily\//.test(path)).sort();
    const before = documents();
    fillDiskUnder(lab, ".rouse");
    assertServed(await everyEvent(working(lab)));
    const { stdout } = await lab.rouse(["note", "decision", "This one finds no room."]);
    assertEquals(documents(), before);

    runUnder(lab, []);
    conversation.ran("rouse note decision 'This one finds no room.'", stdout);
    await reply(conversation);
    assertHolds((await lab.rouse(["note", "list"])).stdout, "This one finds no room.");
  },
);

for (const folder of [".rouse", ".claude"]) {
  labTestWith(
    success(PRIVATE_MOUNT),
    `an install that finds ${folder} on a full disk says so and spoils nothing`,
    async (lab) => {
      lab.write(".rouse/config.jsonc", "{}\n");
      lab.write(".claude/settings.json", '{ "model": "opus" }\n');
      fillDiskUnder(lab, folder);
      const { code, stderr } = await lab.rouse(["install", "claude-code"]);
      assertEquals(code, 1);
      assertHolds(stderr, "No space left", lab.path(folder), "run this again");
      assertEquals(lab.files(".claude"), { "settings.json": '{ "model": "opus" }\n' });
      assertWhole(lab);
      assertLacks(Object.keys(lab.files()).join("\n"), ".tmp");
    },
  );
}

labTest("a log line that a full disk cut short does not cost the next one", (lab) => {
  const home = findHome(lab.path(".rouse"));
  lab.write(".rouse/state/logs/test.jsonl", '{"format":1,"at":1,"n":1}\n{"format":1,"at":2,');
  appendLog(home, "test", { n: 3 });
  assertEquals(readLog(home, "test").map(({ n }) => n), [1, 3]);
});

// Root would write regardless of a file's mode, so it gives up that power.
const UNPRIVILEGED = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] : ["env"];

labTestWith(
  success([...UNPRIVILEGED, "true"]),
  "with a read-only home hooks still serve, and commands say why not",
  async (lab) => {
    await homeInUse(lab);
    const conversation = working(lab);
    const chmod = (mode) => new Deno.Command("chmod", { args: ["-R", mode, lab.home] }).outputSync();
    const before = lab.files();
    runUnder(lab, UNPRIVILEGED);
    chmod("a-w");
    try {
      const answers = await everyEvent(conversation);
      assertServed(answers);
      assertHolds(answers.started, "Run the migration next.");
      const { code, stderr } = await lab.rouse(["install", "codex"]);
      assertEquals(code, 1);
      assertHolds(stderr, "read-only");
      assertEquals(lab.files(), before);
    } finally {
      chmod("u+w");
    }
  },
);

labTest("with a home that is unset or cannot exist, the rail and --project still work", async (lab) => {
  const conversation = working(lab);
  const impossible = `${lab.write("file", "")}/below`;
  const rouse = lab.rouse.bind(lab);
  for (const home of ["", impossible]) {
    const env = { HOME: home, USERPROFILE: home };
    lab.rouse = (args, options) => rouse([...args, "--project", lab.project], { ...options, env });
    assertHolds(await start(conversation, "compact"), RULE);
    assertHolds(await riskyCall(conversation), '"deny"');
  }
  assertThrows(() => Deno.statSync(lab.path(".rouse")));
});

labTest("a state folder that is deleted in mid-conversation is rebuilt from the transcript", async (lab) => {
  const conversation = await homeInUse(lab);
  lab.remove(".rouse/state");
  assertServed(await everyEvent(conversation));
  assertEquals(lab.errors(), "");
});
