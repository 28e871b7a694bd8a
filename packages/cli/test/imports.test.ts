import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { packagePath } from "@tfsim/core/package-path.js";
import { expect, test } from "vitest";

/** The folders of each package's `src`. A package imports only those before it, as docs/architecture.md shows. */
const FOLDERS = {
  core: [".", "config", "eval", "files", "flow", "functions", "syntax", "values"],
  events: [".", "invariants", "log", "replay", "state-file", "terraform"],
  providers: [
    ".",
    "answers",
    "cloud",
    "forms",
    "functions",
    "generic",
    "infer",
    "knowledge",
    "learn",
    "packs",
    "plugin",
    "recorded",
    "stand-in",
    "validation",
    "versions",
  ],
  sim: ["engine", "library", "scenario"],
  check: [
    ".",
    "accept",
    "aim",
    "blame",
    "findings",
    "inputs",
    "lifecycle",
    "properties",
    "rehearse",
    "remedies",
    "repository",
    "search",
    "threads",
  ],
  cli: ["commands", "confirm", "console", "download", "page", "replay", "report", "text", "tftest"],
};
const PACKAGES = Object.keys(FOLDERS);

const packageOf = (file) => file.split("/")[0];
const folderOf = (file) => posix.dirname(file).split("/")[2] ?? ".";

const sources = PACKAGES.flatMap((name) =>
  readdirSync(packagePath(`packages/${name}/src`), { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => `${name}/src/${file.replaceAll("\\", "/")}`),
);

/** Imports of types count too. */
function importsIn(file, text) {
  return Array.from(text.matchAll(/(?:from |import ?\(?)"(\.|@tfsim\/)([^"]*)\.js"/g), ([, start, rest]) =>
    start === "." ? posix.join(file, "..", `.${rest}.ts`) : `${rest.replace("/", "/src/")}.ts`,
  );
}

const imports = new Map(
  sources.map((file) => [file, importsIn(file, readFileSync(packagePath(`packages/${file}`), "utf8"))]),
);
const edges = [...imports].flatMap(([file, imported]) => imported.map((other) => [file, other]));

/** The files that import themselves, through any others of the graph. */
function inCircles(graph) {
  return [...graph.keys()].filter((file) => {
    const reached = new Set(graph.get(file));
    for (const other of reached) for (const next of graph.get(other) ?? []) reached.add(next);
    return reached.has(file);
  });
}

test("every package is listed, and every source file is in a known folder of its package", () => {
  expect(readdirSync(packagePath("packages")).sort()).toEqual(PACKAGES.toSorted());
  expect(sources.filter((file) => !FOLDERS[packageOf(file)].includes(folderOf(file)))).toEqual([]);
});

test("imports go one way", () => {
  const rank = (file) => PACKAGES.indexOf(packageOf(file));
  expect(edges.length).toBeGreaterThan(sources.length);
  expect(edges.filter(([file, imported]) => rank(imported) > rank(file))).toEqual([]);
});

test("the engine has no circle", () => {
  const engine = new Map([...imports].filter(([file]) => file.startsWith("sim/src/engine/")));
  expect(inCircles(engine)).toEqual([]);

  const leaf = "sim/src/engine/outcome.ts";
  engine.set(leaf, importsIn(leaf, 'import type { Walk } from "./walk/walk.js";'));
  expect(inCircles(engine)).toEqual(expect.arrayContaining([leaf, "sim/src/engine/walk/walk.ts"]));
});
