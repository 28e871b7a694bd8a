import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/**
 * A folder of these files, which lasts for one test. What is not text is written as JSON, `$DIR` stands for the
 * folder's path, and a script can be run.
 * A concurrent test passes its own context, and a suite its `afterAll`.
 */
export function folderWith(files: Record<string, unknown> = {}, test = { onTestFinished }): string {
  const folder = mkdtempSync(join(realpathSync(tmpdir()), "tfsim-"));
  test.onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const text = typeof contents === "string" ? contents : JSON.stringify(contents, null, 2);
    writeFileSync(join(folder, name), text.replaceAll("$DIR", folder), { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}

/** The path of a file that lasts for one test. */
export const fileWith = (name: string, contents: unknown): string => join(folderWith({ [name]: contents }), name);

/** Gives paths within an empty folder that lasts for one test. */
export function scratch() {
  const folder = folderWith();
  return (name = "") => join(folder, name);
}
