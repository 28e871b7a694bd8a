// Runs the examples in the manual: see "Examples in the manual" in docs/contributing.md.
import { exec } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { packagePath } from "@tfsim/core/package-path.js";
import { transformSync } from "esbuild";
import { afterAll, beforeAll, test } from "vitest";
import { pages } from "./pages.js";

const project = mkdtempSync(join(tmpdir(), "tfsim-manual-"));
const PATH = [join(project, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter);

const COMMITTER = { GIT_AUTHOR_NAME: "Test", GIT_COMMITTER_NAME: "Test", EMAIL: "test@example.com" };

function save(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function link(target, name) {
  mkdirSync(dirname(join(project, name)), { recursive: true });
  symlinkSync(packagePath(target), join(project, name));
}

beforeAll(() => {
  save(join(project, "package.json"), '{ "type": "module" }');
  link(".", "node_modules/tfsim");
  for (const name of ["fast-check", "vitest", "@types"]) link(`node_modules/${name}`, `node_modules/${name}`);
  link("dist/js/cli/tfsim.js", "bin/tfsim");
  link("node_modules/vitest/vitest.mjs", "bin/vitest");
  link("node_modules/typescript/bin/tsc", "bin/tsc");
});
afterAll(() => rmSync(project, { recursive: true }));

const shell = (command, cwd) =>
  new Promise((done) =>
    exec(`(${command}) 2>&1`, { cwd, env: { PATH, NO_COLOR: "1", ...COMMITTER } }, (error, output) =>
      done({ ok: !error, output }),
    ),
  );

/** What was printed, or the text that the manual shows if that fits it. */
function asShown(printed, shown) {
  const parts = shown.trimEnd().split(/\n?…\n?/);
  const pattern = parts.map((part) => part.replace(/[^\w\s]/g, "\\$&")).join("[^]*");
  return new RegExp(`^${pattern}$`).test(printed.trimEnd()) ? shown : printed;
}

const isRun = ({ language }) => ["console", "ts", "js"].includes(language);

test.concurrent.for(pages.filter(({ blocks }) => blocks.some(isRun)))("$path", async ({ path, blocks }, { expect }) => {
  const folder = join(project, basename(path, ".md"));
  cpSync(packagePath("examples"), join(folder, "examples"), { recursive: true });
  for (const { language, file, code, output = "" } of blocks) {
    if (file) save(join(folder, file), code);
    if (language === "console") {
      for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
        expect(asShown((await shell(command, folder)).output, shown), command).toBe(shown);
      }
    } else if (file?.endsWith(".test.ts")) {
      const result = await shell(`vitest run --testTimeout 120000 ${file}`, folder);
      expect(result.ok, result.output).toBe(true);
    } else if (isRun({ language })) {
      save(join(folder, "example.js"), transformSync(code, { loader: language }).code);
      const result = await shell("node example.js", folder);
      expect({ ok: result.ok, output: asShown(result.output, output) }).toEqual({ ok: true, output });
    }
  }
});

test.concurrent("the TypeScript examples and the package's declarations pass a strict check", async ({ expect }) => {
  const folder = join(project, "typed");
  const examples = pages.flatMap(({ blocks }) => blocks.filter(({ language }) => language === "ts"));
  for (const [at, { code }] of examples.entries()) save(join(folder, `example-${at}.ts`), code);
  const strictest = { strict: true, exactOptionalPropertyTypes: true, skipLibCheck: false };
  const compilerOptions = { ...strictest, module: "nodenext", types: ["node"], noEmit: true };
  save(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  expect(await shell("tsc", folder)).toEqual({ ok: true, output: "" });
});
