import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "@tfsim/core/package-path.js";

const FENCED = /^```(\w*)(?: file=(\S+))?\n([\s\S]*?)^```$(?:\n\n```text\n([\s\S]*?)^```$)?/gm;

const docs = readdirSync(packagePath("docs")).filter((name) => name.endsWith(".md"));

export const pages = ["README.md", ...docs.map((name) => `docs/${name}`)].map((path) => {
  const text = readFileSync(packagePath(path), "utf8");
  const blocks = Array.from(text.matchAll(FENCED), ([, language, file, code, output]) => ({
    language,
    file,
    code,
    output,
  }));
  return { path, text, blocks, prose: text.replace(FENCED, "") };
});
