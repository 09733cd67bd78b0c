// Reads a config that has comments or mistakes. A mistake never makes Rouse erase more, store more or guard less.
import { asObject, isObject, type JsonObject } from "../platform/json.ts";
import { nearest } from "../platform/suggest.ts";
import { messageOf } from "../platform/text.ts";
import { type Config, CONFIG_SHAPE, defaultConfig, SETTINGS } from "./config_shape.ts";
import { describeMisfits, type Jsonc, propertiesOf, readJsonc } from "./jsonc.ts";
import { conform, type Leaf, type Misfit } from "./shape.ts";

interface ReadConfig {
  config: Config;
  unreadable?: string;
  problems: string[];
  isGood?: boolean;
}

/** A value in the file. A stray one is under a key that is misspelt, misplaced or in text that does not parse. */
interface Written {
  field: string[];
  value: unknown;
  isStray: boolean;
}

export function readCarefully(path: string, text: string, lastGood: () => Config | undefined): ReadConfig {
  let json: Jsonc;
  try {
    json = readJsonc(path, text);
  } catch (error) {
    return withoutFile(path, error, lastGood());
  }
  if (!json.tree && !json.fault) return emptyFile(path, lastGood());
  if (json.fault || json.tree?.type !== "object") {
    const unreadable = json.fault ?? `${path}:1:1: the top level must be an object`;
    return { config: fromDamagedText(text, json.value, lastGood()), unreadable, problems: [] };
  }

  const properties = propertiesOf(json);
  const misfits: Misfit[] = [];
  const config = conform(merged(properties), CONFIG_SHAPE, defaultConfig(), misfits);
  const repeats = properties.filter(({ isRepeat }) => isRepeat)
    .map(({ field, place }) => `${place}: "${field.join(".")}" is there twice; make one of the two`);
  if (misfits.length + repeats.length === 0) return { config, problems: [], isGood: true };

  const written = properties.map(({ field, value }) => ({
    field,
    value,
    isStray: misfits.some((misfit) => misfit.field.every((key, index) => key === field[index])),
  }));
  return {
    config: withSaferReadings(config, written, lastGood() ?? defaultConfig()),
    problems: [...describeMisfits(path, text, misfits), ...repeats],
  };
}

/** For a file that cannot be opened, decoded or parsed at all. */
export function withoutFile(path: string, error: unknown, lastGood: Config | undefined): ReadConfig {
  const message = messageOf(error);
  const unreadable = message.includes(path) ? message : `${path}: ${message}`;
  return { config: fromDamagedText("", {}, lastGood), unreadable, problems: [] };
}

// An empty file is probably a failed save. To have no settings, the user writes `{}`.
function emptyFile(path: string, lastGood: Config | undefined): ReadConfig {
  const cure = "restore it, or run rouse install in each project";
  return { config: fromDamagedText("", {}, lastGood), problems: [`${path} is empty; ${cure}`] };
}

function fromDamagedText(text: string, salvaged: unknown, lastGood: Config | undefined): Config {
  if (lastGood) return withSaferReadings(lastGood, scrape(text), lastGood);
  const config = conform({ projects: asObject(salvaged).projects ?? {} }, CONFIG_SHAPE, defaultConfig(), []);
  // The damage may hide that the user switched these off, and they store what was said.
  const before = { ...config, reflexes: { thread: false, voice: false } };
  return withSaferReadings(config, scrape(text), before);
}

/** Gives a setting its safer value, unless it is written exactly once, correctly, and no stray key resembles it. */
function withSaferReadings(config: Config, all: Written[], before: Config): Config {
  const result: Record<string, JsonObject> = structuredClone(config);
  for (const [group, shape] of Object.entries(SETTINGS)) {
    const leaves: Record<string, Leaf> = "fields" in shape ? shape.fields : {};
    for (const [key, leaf] of Object.entries(leaves)) {
      const written = all.filter(({ field, value, isStray }) =>
        value !== null &&
        (field.join(".") === `${group}.${key}` ||
          (isStray && !isObject(value) && nearest(field.at(-1)!.split(".").at(-1)!, Object.keys(leaves)) === key))
      );
      if (!leaf.safer || (written.length === 1 && !written[0]!.isStray)) continue;
      result[group]![key] = leaf.safer(written.map(({ value }) => value), asObject(asObject(before)[group])[key]);
    }
  }
  return result as Config;
}

/** The file's value, with the objects under a repeated key joined. */
function merged(properties: { field: string[]; value: unknown }[]): JsonObject {
  const root: JsonObject = Object.create(null);
  for (const { field, value } of properties) {
    const parent = field.slice(0, -1).reduce((object, key) => asObject(object[key]), root);
    const key = field.at(-1)!;
    if (!isObject(value)) parent[key] = value;
    else if (!isObject(parent[key])) parent[key] = Object.create(null);
  }
  return root;
}

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[“”][^“”\n]*[“”]?|[\w.-]+|[:=[\]{}]/g;

/** Each key with the values that follow it. A parser would give up at a wrong quote or one brace too many. */
function scrape(text: string): Written[] {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith("/"));
  const found: { key: string; values: string[] }[] = [];
  let values: string[] = [];
  tokens.forEach((token, index) => {
    const word = token.replace(/^["'“”]|["'“”]$/g, "").replace(/\\(["\\/])/g, "$1");
    if (/^[:=]$/.test(tokens[index + 1] ?? "")) found.push({ key: word, values: values = [] });
    else if (/^[\]{}]$/.test(token)) values = [];
    else if (!/^[:=[]$/.test(token)) values.push(word);
  });
  return found.flatMap(({ key, values }) => values.map((value) => ({ field: [key], value, isStray: true })));
}
