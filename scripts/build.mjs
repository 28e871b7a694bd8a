// Bundles the command and the library into dist/, and emits the library's declarations unless given --fast.
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix, relative, sep } from "node:path";
import { build } from "esbuild";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const filesIn = (folder, suffix) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(suffix))
    .map((name) => join(folder, name));

function bundle(outdir, entryPoints, bundled) {
  return build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    conditions: ["es2015", "module"],
    external: Object.keys(dependencies).filter((name) => !bundled.includes(name)),
    logLevel: "warning",
  });
}

// The packages reach each other through tsconfig paths, which an installed copy does not have.
function emitDeclarations() {
  const flags = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--stripInternal", "--outDir", "dist/types"];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });
  for (const file of filesIn("dist/types", ".d.ts")) {
    const root = relative(dirname(file), "dist/types").replaceAll(sep, posix.sep);
    writeFileSync(file, readFileSync(file, "utf8").replace(/"@tfsim\/(\w+)\//g, `"${root}/$1/src/`));
  }
}

const workers = filesIn("packages/sim/src", ".worker.ts").map((file) => [basename(file, ".ts"), file]);
const command = { tfsim: "packages/sim/src/cli/main.ts", ...Object.fromEntries(workers) };
const library = {
  index: "packages/sim/src/index.ts",
  core: "packages/core/src/index.ts",
  events: "packages/events/src/index.ts",
};
const page = ["packages/sim/browser/timeline.ts", "packages/sim/browser/timeline.css"];

rmSync("dist", { recursive: true, force: true });
// The command starts faster with these inside it. The library leaves them out, to share one copy with its user.
await Promise.all([
  bundle("dist/js/cli", command, ["rxjs", "immutable", "zod", "pure-rand"]),
  bundle("dist/js/lib", library, ["zod"]),
  build({ entryPoints: page, outdir: "dist/page", bundle: true, minify: true, format: "iife" }),
]);
chmodSync("dist/js/cli/tfsim.js", 0o755);
if (!process.argv.includes("--fast")) emitDeclarations();
