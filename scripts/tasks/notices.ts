// Notices for the libraries, from the bundle's source maps: what the bundler left out is not listed.
import { listFolder, readText } from "../../src/platform/files.ts";
import { asText, parseObject } from "../../src/platform/json.ts";
import { dirname, foldersUpFrom, isWithin, join, resolve } from "../../src/platform/path.ts";

const LICENCE_FILE = /^(?:licen[cs]e|copying|notice|third-?party)/i;
const STD_MODULE = /\/(@std\/[\w-]+)\/(\d[^/]*)\//;

export function notice(title: string, body: string): string {
  return `${"=".repeat(78)}\n${title}\n${"=".repeat(78)}\n\n${body.trim()}\n\n`;
}

/** The text of each licence file in a folder. Throws if there is none, since nothing may ship without its notice. */
export function licencesIn(folder: string, pattern: RegExp = LICENCE_FILE): string {
  const names = listFolder(folder).filter((name) => pattern.test(name));
  if (names.length === 0) throw new Error(`${folder} has no licence file`);
  return names.map((name) => readText(join(folder, name))!.trim()).join("\n\n");
}

/** That of the Deno which the scripts fetch. `@std` has the same authors and terms. */
export function denoLicence(root: string): string {
  return licencesIn(join(root, ".tools", "deno", "node_modules", "deno"));
}

export function libraryNotices(bundleFolder: string, root: string): string {
  const packages = new Map<string, string>();
  const stdCopyrights = new Map<string, Set<string>>();
  for (const { source, content } of bundledSources(bundleFolder)) {
    const path = resolve(bundleFolder, source);
    const std = STD_MODULE.exec(source)?.slice(1) ?? stdCheckoutAround(path);
    if (std) {
      const title = `${std.join(" ")} (MIT)`;
      const copyrights = content.match(/(?<=^\/\/ )Copyright.*/gm) ?? [];
      stdCopyrights.set(title, new Set([...stdCopyrights.get(title) ?? [], ...copyrights]));
    } else if (!["bin", "src", "scripts"].some((own) => isWithin(join(root, own), path))) {
      packages.set(...packageAround(path));
    }
  }
  const notices = [
    ...Array.from(packages, ([title, folder]) => notice(title, licencesIn(folder))),
    ...Array.from(stdCopyrights, ([title, lines]) => notice(title, [...lines, "", denoLicence(root)].join("\n"))),
  ];
  return `The rouse executable contains the following work of others.\n\n${notices.sort().join("")}`;
}

function bundledSources(folder: string): { source: string; content: string }[] {
  const maps = listFolder(folder).filter((name) => name.endsWith(".map"));
  if (maps.length === 0) throw new Error(`${folder} has no source map to tell what was bundled`);
  return maps.flatMap((name) => {
    const map: { sources: string[]; sourcesContent?: string[] } = JSON.parse(readText(join(folder, name))!);
    return map.sources.map((source, index) => ({ source, content: map.sourcesContent?.[index] ?? "" }));
  });
}

/** The name and version of a package in a checkout of `@std`, which an import map can put in JSR's place. */
function stdCheckoutAround(path: string): string[] | undefined {
  for (const folder of foldersUpFrom(dirname(path))) {
    const { name, version } = parseObject(readText(join(folder, "deno.json")) ?? "") ?? {};
    if (asText(name)?.startsWith("@std/")) return [String(name), String(version)];
  }
}

// The file may not exist: a package's own source map names sources that it does not ship.
// A package.json without a version only sets the module type of a subfolder.
function packageAround(path: string): [title: string, folder: string] {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const { name, version, license } = parseObject(readText(join(folder, "package.json")) ?? "") ?? {};
    if (name && version) return [`${name} ${version} (${asText(license) ?? "see below"})`, folder];
  }
  throw new Error(`Cannot tell which package the bundled ${path} is from`);
}
