import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "../../src/package-path.js";

export const LAB = {
  schema: packagePath("conformance/lab-schema.json"),
  model: packagePath("conformance/lab-model.json"),
};

/** A folder of these files, which lasts for one test. What is not text is written as JSON, and `$DIR` is its path. */
export function project(files: Record<string, unknown> = {}): string {
  const folder = mkdtempSync(join(realpathSync(tmpdir()), "confirm-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const text = typeof contents === "string" ? contents : JSON.stringify(contents, null, 1);
    writeFileSync(join(folder, name), text.replaceAll("$DIR", folder), { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}

/** Everything below a folder, with when it was last changed. */
export function snapshot(folder: string) {
  return [".", ...readdirSync(folder, { recursive: true, encoding: "utf8" })].sort().map((name) => {
    const stats = statSync(join(folder, name));
    return [name, stats.mtimeMs, stats.isFile() && readFileSync(join(folder, name), "utf8")];
  });
}
