// Bundles the command and the library into dist/, and emits the library's declarations unless given --fast.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, posix, relative, sep } from "node:path";
import { build } from "esbuild";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const filesIn = (folder, suffix) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(suffix))
    .map((name) => join(folder, name));

// Vite's `import.meta.glob("./FOLDER/*.ts", { eager: true })`, so that a folder's files need no list.
const folderImports = {
  name: "folder-imports",
  setup: ({ onLoad }) =>
    onLoad({ filter: /properties[\\/]registry\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const [call, folder] = /import\.meta\.glob\("(.*)\/\*\.ts", \{\s*eager: true,?\s*\}\)/.exec(source);
      const files = readdirSync(join(dirname(path), folder)).sort();
      const imports = files.map((file, index) => `import * as file${index} from "${folder}/${file}";`).join("");
      return { contents: imports + source.replace(call, `[${files.map((_, index) => `file${index}`)}]`), loader: "ts" };
    }),
};

function bundle(entryPoints, bundled, options) {
  return build({
    entryPoints,
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    external: Object.keys(dependencies).filter((name) => !bundled.includes(name)),
    logLevel: "warning",
    plugins: [folderImports],
    ...options,
  });
}

// The library leaves rxjs and immutable out, to share one copy with its user.
const bundleLibrary = (entryPoints) =>
  bundle(entryPoints, ["zod", "pure-rand"], { outdir: "dist/js/lib", format: "esm", splitting: true });

// One CommonJS file starts fastest, and is what V8's code cache can hold. `import()` still puts off running its target.
const bundleCommand = (entryPoints) =>
  bundle(entryPoints, ["commander", "immutable", "picocolors", "pure-rand", "rxjs", "zod"], {
    outdir: "dist/js/cli",
    format: "cjs",
    supported: { "dynamic-import": false },
    // Node's own entry to rxjs is CommonJS, from which nothing unused can be dropped.
    alias: { rxjs: "./node_modules/rxjs/dist/esm/index.js" },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  });

/** One such character, which esbuild leaves in comments and patterns, would double the source in memory at each start. */
function escapeBeyondAscii(file) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

/** V8 compiles a function when it is first called, so the cache is taken after a run. */
function writeCodeCache(...args) {
  execFileSync(process.execPath, ["scripts/warm-up/save-on-exit.cjs", ...args]);
}

/** The cache of results takes this for the version, so that no other build's results are used. */
function writeBuildId() {
  const files = [...filesIn("dist/js/cli", ".js"), ...filesIn("assets", ""), "package.json"].sort();
  const digest = files.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256"));
  writeFileSync("dist/build-id", digest.digest("hex"));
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

const workers = filesIn("packages/check/src", ".worker.ts").map((file) => [basename(file, ".ts"), file]);
const command = {
  tfsim: "packages/cli/src/commands/launch.ts",
  main: "packages/cli/src/commands/main.ts",
  ...Object.fromEntries(workers),
};
const library = {
  index: "packages/check/src/index.ts",
  core: "packages/core/src/index.ts",
  events: "packages/events/src/index.ts",
};
const page = ["packages/cli/browser/timeline.ts", "packages/cli/browser/timeline.css"];

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  bundleCommand(command),
  bundleLibrary(library),
  build({ entryPoints: page, outdir: "dist/page", bundle: true, minify: true, format: "iife" }),
]);
escapeBeyondAscii("dist/js/cli/main.js");
chmodSync("dist/js/cli/tfsim.js", 0o755);
writeFileSync("dist/js/cli/package.json", '{ "type": "commonjs" }\n');
writeBuildId();
writeCodeCache("run", "scripts/warm-up/scenario.json");
writeCodeCache("check", "scripts/warm-up/search", "--runs", "12", "--fail-on", "never");
if (!process.argv.includes("--fast")) emitDeclarations();
