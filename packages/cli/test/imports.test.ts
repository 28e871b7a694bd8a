import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { packagePath } from "@tfsim/core/package-path.js";
import { expect, test } from "vitest";

/** A file may import from its own layer and from earlier ones. docs/architecture.md has the same order. */
const PACKAGES = ["core", "events", "providers", "sim", "check", "cli"];
const LAYERS = PACKAGES.map((name) => `${name}/src/`);

const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(layer));

const sources = PACKAGES.flatMap((name) =>
  readdirSync(packagePath(`packages/${name}/src`), { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => `${name}/src/${file.replaceAll("\\", "/")}`),
);

const imports = sources.flatMap((file) =>
  Array.from(
    readFileSync(packagePath(`packages/${file}`), "utf8").matchAll(/(?:from |import ?\(?)"(\.|@tfsim\/)([^"]*)\.js"/g),
    ([, start, rest]) => [file, start === "." ? posix.join(file, "..", `.${rest}`) : rest.replace("/", "/src/")],
  ),
);

test("every source file is in a layer", () => {
  expect(sources.filter((file) => layerOf(file) < 0)).toEqual([]);
});

test("imports go one way", () => {
  expect(imports.length).toBeGreaterThan(sources.length);
  expect(imports.filter(([file, imported]) => layerOf(imported) > layerOf(file))).toEqual([]);
});
