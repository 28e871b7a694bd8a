import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { program } from "@tfsim/cli/commands/program.js";
import { packagePath } from "@tfsim/core/package-path.js";
import { expect, test } from "vitest";
import { surfaceOf } from "./declarations.js";

function librarySurface() {
  const { exports } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const typed = Object.entries(exports).filter(([, { types }]) => types);
  return surfaceOf(
    Object.fromEntries(typed.map(([path, { types }]) => [posix.join("tfsim", path), packagePath(types)])),
  );
}

function commandSurface() {
  return program().commands.flatMap((command) => {
    const operands = command.registeredArguments.map(({ required }) => (required ? "<operand>" : "[operand]"));
    const flags = command.options.flatMap(({ long, required, argChoices }) =>
      (argChoices ?? [required ? "<value>" : ""]).map((value) => `${long} ${value}`),
    );
    return [operands.join(" "), ...flags].map((rest) => `tfsim ${command.name()} ${rest}`.trim());
  });
}

/** The signature has only gained optional parameters at its end. */
function isWidened(old, line) {
  const end = old.lastIndexOf(")");
  const [head, tail] = [old.slice(0, end), old.slice(end)];
  return end > 0 && line.startsWith(head) && line.endsWith(tail) && /^,? ?\w+\?: /.test(line.slice(end));
}

// `vitest run -u` records an addition. It never records a removal: that takes an edit of the file by hand.
test.each([
  ["library.txt", librarySurface],
  ["commands.txt", commandSurface],
])("all that %s promises is kept, and nothing is promised by accident", async (name, surface) => {
  const file = new URL(name, import.meta.url);
  const now = surface().sort();
  const promised = readFileSync(file, "utf8").split("\n").filter(Boolean);
  expect(promised.filter((old) => !now.some((line) => line === old || isWidened(old, line)))).toEqual([]);
  await expect(`${now.join("\n")}\n`).toMatchFileSnapshot(name);
});
