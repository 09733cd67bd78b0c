import { assert, assertEquals } from "@std/assert";
import { dirname, join } from "../src/platform/path.ts";
import { REFLEXES } from "../src/reflexes/table.ts";
import { REFLEX_NAMES } from "../src/state/config_shape.ts";
import { ROOT } from "./support/lab.ts";

function textsBelow(folder) {
  return [...Deno.readDirSync(join(ROOT, folder))].flatMap(({ name, isDirectory }) =>
    isDirectory
      ? textsBelow(`${folder}/${name}`)
      : [[`${folder}/${name}`, Deno.readTextFileSync(join(ROOT, folder, name))]]
  );
}

Deno.test("only the platform layer calls the runtime", () => {
  const callers = textsBelow("src").filter(([, text]) => /\bDeno\.[a-zA-Z]/.test(text)).map(([path]) => dirname(path));
  assertEquals([...new Set(callers)], ["src/platform"]);
});

Deno.test("the hook program holds nothing that is slow to start", () => {
  const chunks = textsBelow("dist/bundle").filter(([path]) => !path.startsWith("dist/bundle/command"));
  assert(chunks.length > 1);
  assertEquals(
    chunks.filter(([, text]) => /["']node:|\bIntl\.|localeCompare|toLocale|setTimeout/.test(text)).map(([path]) =>
      path
    ),
    [],
  );
});

Deno.test("every reflex can be switched off", () => {
  assertEquals(REFLEXES.map(({ name }) => name), [...REFLEX_NAMES]);
});

Deno.test("every link in the manual leads to a page and a heading", () => {
  const pages = new Map([
    ...textsBelow("docs"),
    ...["README.md", "CONTRIBUTING.md", "LICENSE"].map((name) => [name, Deno.readTextFileSync(join(ROOT, name))]),
  ]);
  const anchorsOf = (text) =>
    Array.from(
      text.matchAll(/^#+ (.+)/gm),
      ([, title]) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"),
    );
  const broken = [...pages].filter(([path]) => path.endsWith(".md")).flatMap(([path, text]) =>
    Array.from(text.matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)).filter(([, file, anchor]) => {
      const target = pages.get(file ? join(dirname(path), file) : path);
      return target === undefined || (anchor !== "" && !anchorsOf(target).includes(anchor));
    }).map(([link]) => `${path}: ${link}`)
  );
  assertEquals(broken, []);
});
