import { existsSync } from "node:fs";
import { posix } from "node:path";
import * as sim from "@tfsim/check/index.js";
import { BUILT_IN } from "@tfsim/check/properties/registry.js";
import { program } from "@tfsim/cli/commands/program.js";
import * as core from "@tfsim/core/index.js";
import { packagePath } from "@tfsim/core/package-path.js";
import * as events from "@tfsim/events/index.js";
import { PROFILES, QUIRKS } from "@tfsim/sim/engine/rules.js";
import { expect, test } from "vitest";
import { pages } from "./pages.js";

const invocationsIn = (text) =>
  Array.from(text.matchAll(/(?:^\s*|[|;&$-] |run: )tfsim ([^|;#>\n]*)/gm), ([, rest]) =>
    rest.replace(/\$\{\{.*?\}\}|"?\$\w+\/\$\w+"?/g, (variable) => (variable.includes("/") ? "1/2" : "1")).trim(),
  );

/** Throws if the command would refuse these arguments. It runs nothing. */
function parse(invocation) {
  const tfsim = program();
  for (const command of tfsim.commands) command.action(() => {});
  tfsim.parse(invocation.match(/'[^']*'|"[^"]*"|[^\s']+/g), { from: "user" });
}

test.each(program().commands.map((command) => [command.name(), command]))("%s --help has examples", (name, command) => {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  const examples = invocationsIn(help.slice(help.search(/^Examples?:/m)));
  expect(examples.map((example) => example.split(" ")[0])).toContain(name);
  examples.forEach(parse);
});

test("the commands in the manual exist, with their flags", () => {
  const scripts = pages.flatMap(({ blocks }) => blocks.filter(({ language }) => ["sh", "yaml"].includes(language)));
  const invocations = scripts.flatMap(({ code }) => invocationsIn(code));
  expect(invocations.length).toBeGreaterThan(10);
  for (const invocation of invocations) expect(() => parse(invocation), invocation).not.toThrow();
});

test("the manual names every flag, profile, quirk, property and export", () => {
  const flags = program().commands.flatMap(({ options }) => options.map(({ long }) => `-?${long.slice(1)}`));
  const names = [
    ...flags,
    ...BUILT_IN.map(({ name }) => name),
    ...[PROFILES, QUIRKS, sim, events, core].flatMap(Object.keys),
  ];
  const manual = pages.map(({ prose }) => prose).join("\n");
  expect(names.filter((name) => !new RegExp(`[\` ]${name}[\` (]`).test(manual))).toEqual([]);
});

function anchorsOf(path) {
  const headings = pages.find((page) => page.path === path)?.prose.match(/^#+ .*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/^#+ |[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(pages)("the links in $path lead somewhere", ({ path, prose }) => {
  const broken = [...prose.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? posix.join(posix.dirname(path), file) : path;
    return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README lists every page", () => {
  const [readme, ...docs] = pages;
  expect(docs.map(({ path }) => path).filter((path) => !readme.prose.includes(`(${path})`))).toEqual([]);
});
