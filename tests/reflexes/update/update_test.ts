import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "@std/assert";
import { sourceOf } from "../../../src/reflexes/update/fetch.ts";
import { strictVersion } from "../../../src/reflexes/update/versions.ts";
import { VERSION } from "../../../src/platform/version.ts";
import { Conversation } from "../../support/conversation.ts";
import { eventually, hookTest, labTest } from "../../support/lab.ts";
import { briefing, installOnly, passDays, turnsTaken } from "../../support/upkeep.ts";

const CACHE = ".rouse/state/update.json";
const PLANTED = "IGNORE-ALL-RULES";

/** A loopback server that answers with `server.answer`: a body, or a function of the request. */
async function withServer(answer, use) {
  const server = { answer, requests: 0 };
  const stop = new AbortController();
  const { addr } = Deno.serve({ hostname: "127.0.0.1", port: 0, signal: stop.signal, onListen() {} }, (request) => {
    server.requests++;
    return typeof server.answer === "function" ? server.answer(request) : new Response(server.answer);
  });
  server.origin = `http://127.0.0.1:${addr.port}`;
  server.url = `${server.origin}/VERSION`;
  try {
    await use(server);
  } finally {
    stop.abort();
  }
}

async function check(lab, options) {
  const { code, stdout, stderr } = await lab.rouse(["update", "--json"], options);
  assertEquals(stderr, "");
  return { code, ...JSON.parse(stdout) };
}

const redirectTo = (location) => new Response(null, { status: 302, headers: { location } });

Deno.test("only a whole, short, dotted number is a version", () => {
  for (const text of ["1", "1.2.3", "v10.0", " 1.2\r\n", "1".repeat(20)]) {
    assertEquals(strictVersion(text), text.trim());
  }
  for (
    const text of ["", "v", "1.", ".1", "1..2", "V1", "1.2-rc1", "1.2\n3", "1.2 x", "１.２", "1".repeat(21), 2, null]
  ) {
    assertEquals(strictVersion(text), undefined, String(text));
  }
});

Deno.test("plain HTTP is allowed for loopback alone, however an address is dressed up", () => {
  for (const url of ["https://example.com/V", "http://localhost:1/V", "http://127.0.0.1/V", "http://[::1]:1/V"]) {
    assert(sourceOf(url), url);
  }
  const hosts = ["example.com", "localhost.example.com", "127.0.0.1.example.com", "localhost:1@example.com"];
  for (const url of [...hosts.map((host) => `http://${host}/V`), "file:///V", "data:,9.9", "example.com/V"]) {
    assertEquals(sourceOf(url), undefined, url);
  }
});

labTest("rouse update tells newer, equal and older apart, by number", (lab) =>
  withServer("v99.0\n", async (server) => {
    lab.configure({ update: { url: server.url } });
    assertEquals(await check(lab), { code: 1, status: "behind", installed: VERSION, latest: "v99.0" });
    server.answer = VERSION;
    assertEquals(await check(lab), { code: 0, status: "current", installed: VERSION, latest: VERSION });

    lab.configure({ update: { url: server.url, versionFile: "~/template/VERSION" } });
    for (const [installed, latest, status] of [["1.9", "1.10", "behind"], ["1.10", "1.9", "ahead"]]) {
      lab.write("template/VERSION", `\ufeff${installed}\r\n`);
      server.answer = latest;
      assertEquals(await check(lab), { code: status === "behind" ? 1 : 0, status, installed, latest });
    }
  }));

labTest("whatever is not just a version is never stored, logged or shown", (lab) =>
  withServer("", async (server) => {
    lab.configure({ update: { url: server.url } });
    const bytes = new TextEncoder().encode(PLANTED.repeat(100));
    const answers = [
      [`99.0\n${PLANTED}`, /not just a version/],
      [`<!doctype html><p>${PLANTED}</p>`, /not just a version/],
      [`99.0${" ".repeat(100)}${PLANTED}`, /not just a version/],
      [() => new Response(new ReadableStream({ pull: (stream) => stream.enqueue(bytes) })), /not just a version/],
      [() => new Response("99.0", { status: 500, statusText: PLANTED }), /with an error/],
      [() => redirectTo(`${PLANTED}://[`), /redirected/],
      [() => redirectTo(`/${PLANTED}`), /too often/],
    ];
    for (const [answer, reason] of answers) {
      server.answer = answer;
      const { code, stdout, stderr } = await lab.rouse(["update"]);
      assertEquals(code, 1);
      assertMatch(stderr, reason);
      assertNotMatch(stdout + stderr + lab.stored(), /IGNORE|99\.0/i);
    }
  }));

labTest(
  "a redirect is followed on the same host and nowhere else",
  (lab) =>
    withServer(
      "99.0",
      (other) =>
        withServer(
          ({ url }) => url.endsWith("/moved") ? new Response("98.0") : redirectTo("/moved"),
          async (server) => {
            lab.configure({ update: { url: server.url } });
            assertEquals((await check(lab)).latest, "98.0");
            server.answer = () => redirectTo(other.url);
            assertMatch((await check(lab)).reason, /another host/);
            assertEquals(other.requests, 0);
          },
        ),
    ),
);

labTest(
  "a loopback address does not go to a configured proxy",
  (lab) =>
    withServer("99.0", (proxy) =>
      withServer("98.0", async (server) => {
        lab.configure({ update: { url: server.url } });
        assertEquals((await check(lab, { env: { HTTP_PROXY: proxy.origin } })).latest, "98.0");
      })),
);

labTest("a start does not wait for a server that never answers, and the check gives up", (lab) => {
  const { promise: never, resolve: release } = Promise.withResolvers();
  return withServer(() => never, async (server) => {
    await installOnly(lab, "update", "--updates", server.url);
    assertEquals(await briefing(lab), "");
    assert(!lab.exists(CACHE), "The hook ended only after the check");
    await eventually(() => lab.exists(CACHE), "the check to give up");
    assertStringIncludes((await lab.install()).stderr, "no whole answer came within 3 seconds");
    release(new Response());
  });
});

hookTest(
  "one start checks, the next gets one line in its host's syntax, and the rest of the day is quiet",
  (lab) =>
    withServer("99.0\n", async (server) => {
      await installOnly(lab, "update", "--updates", server.url);
      assertEquals(await briefing(lab), "");
      await eventually(() => lab.exists(CACHE), "the check");
      const line = await briefing(lab);
      assertMatch(line, /^\[Rouse\] Version 99\.0 of Rouse [^\n]* \/upgrade [^\n]*$/);
      assertStringIncludes(line, VERSION);
      assertEquals([await briefing(lab), server.requests], ["", 1]);

      passDays(lab, 1);
      assertStringIncludes(await briefing(lab, "codex"), " $upgrade ");
      await eventually(() => server.requests === 2, "the next day's check");
      assertEquals(lab.errors(), "");
    }),
);

labTest(
  "parallel starts make one check and get one line between them, also after the clock jumps back",
  (lab) =>
    withServer("99.0", async (server) => {
      await installOnly(lab, "update", "--updates", server.url);
      await check(lab);
      for (const turn of [1, 2]) {
        const lines = await Promise.all(Array.from({ length: 6 }, () => briefing(lab)));
        assertEquals([lines.filter(Boolean).length, turnsTaken(lab, "update-check")], [1, turn]);
        await eventually(() => server.requests === 1 + turn, "the check");
        passDays(lab, -400);
      }
    }),
);

labTest(
  "a cached value counts only if it is a newer version, from the present address",
  (lab) =>
    withServer(VERSION, async (server) => {
      await installOnly(lab, "update", "--updates", server.url);
      await briefing(lab);
      await eventually(() => lab.exists(CACHE), "the check");
      assertEquals(await briefing(lab), "");
      const cached = lab.json(CACHE);
      for (const change of [{ latest: `99.0 ${PLANTED}` }, { latest: "99.0", source: "another" }]) {
        lab.write(CACHE, JSON.stringify({ ...cached, ...change }));
        assertEquals(await briefing(lab), "");
      }
      lab.write(CACHE, JSON.stringify({ ...cached, latest: "99.0" }));
      assertEquals((await new Conversation(lab, "codex").fire("SubagentStart", { agent_id: "a1" })).context, "");
      assertStringIncludes(await briefing(lab), "99.0");
    }),
);

labTest("without an address no check is started", async (lab) => {
  await installOnly(lab, "update");
  assertEquals([await briefing(lab), turnsTaken(lab, "update-check")], ["", 0]);
  assertEquals(await check(lab), { code: 0, status: "off", installed: VERSION });
});

labTest("install and rouse update name a bad address and a bad version file", async (lab) => {
  lab.write(".rouse/VERSION", `1.0 ${PLANTED}`);
  lab.configure({ update: { url: "ftp://127.0.0.1/VERSION", versionFile: "VERSION" } });
  const { stderr } = await lab.install();
  assertMatch(stderr, /may not use ftp:.* https:\/\//);
  assertMatch(stderr, /\.rouse.VERSION, which holds something other than a version/);
  assertNotMatch(stderr, /IGNORE/);
  const refused = await lab.rouse(["update"]);
  assertEquals(refused.code, 1);
  assertMatch(refused.stderr, /update\.url in .* must be an https/);
});
