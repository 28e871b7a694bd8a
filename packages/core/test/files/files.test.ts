import { symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadModule } from "@tfsim/core/config/load.js";
import { diskFiles } from "@tfsim/core/files/disk.js";
import { jsonDocument, readJson } from "@tfsim/core/files/json.js";
import { decodeText } from "@tfsim/core/files/text.js";
import { fileset } from "@tfsim/core/functions/files/fileset.js";
import { MAX_FILE_BYTES, MAX_NESTING_DEPTH } from "@tfsim/core/limits.js";
import { toPlain } from "@tfsim/core/values/json.js";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";

const textIn = (files, path) => Buffer.from(files.read(path)).toString();
const REPOSITORY = { "repo/.git": "", "repo/shared.txt": "shared", "repo/app/main.tf": "", "repo2/other.txt": "other" };

describe("files on disk", () => {
  it("reads anywhere in the module's repository, and nowhere else", () => {
    const root = folderWith(REPOSITORY);
    const files = diskFiles(join(root, "repo/app"));
    expect(textIn(files, "../shared.txt")).toBe("shared");
    expect(files.read("absent.txt")).toBeUndefined();
    for (const path of ["../../repo2/other.txt", join(root, "repo2/other.txt"), "../../absent"]) {
      expect(() => files.read(path)).toThrow("--allow-read");
      expect(() => files.kindOf(path)).toThrow("--allow-read");
    }
    expect(() => files.list("../..")).toThrow("--allow-read");
  });

  it("stays in the module's folder when it is in no repository", () => {
    const root = folderWith({ "app/main.tf": "", "other.txt": "" });
    expect(() => diskFiles(join(root, "app")).read("../other.txt")).toThrow("--allow-read");
  });

  it("follows a link out of the repository only into an allowed folder", () => {
    const root = folderWith(REPOSITORY);
    symlinkSync(join(root, "repo2"), join(root, "repo/app/link"));
    expect(() => diskFiles(join(root, "repo/app")).read("link/other.txt")).toThrow("--allow-read");
    const allowed = diskFiles(join(root, "repo/app"), { allowRead: [join(root, "repo2")] });
    expect(textIn(allowed, "link/other.txt")).toBe("other");
  });

  it("opens the folder of a called module, but not a called folder that is no module", () => {
    const calls = 'module "a" { source = "../child" }\nmodule "b" { source = "../" }';
    const root = folderWith({ "app/main.tf": calls, "child/main.tf": "", "child/t.txt": "t", "other.txt": "" });
    const files = diskFiles(join(root, "app"));
    expect(loadModule(files).diagnostics.map(({ summary }) => summary)).toEqual(["Unreadable module directory"]);
    expect(textIn(files, "../child/t.txt")).toBe("t");
    expect(() => files.read("../other.txt")).toThrow("--allow-read");
  });

  it("stops at folders that link to themselves", () => {
    const root = folderWith({ "main.tf": 'module "a" { source = "./a" }\nmodule "b" { source = "./b" }' });
    for (const name of ["a", "b"]) symlinkSync(".", join(root, name));
    const { diagnostics } = loadModule(diskFiles(root));
    expect(diagnostics.map(({ summary }) => summary)).toEqual(["Modules nested too deeply"]);
  });

  it("ends a fileset of any depth at a loop of links, and follows the links for a fixed depth", () => {
    const root = folderWith({ "docs/a.txt": "" });
    for (const name of ["one", "two"]) symlinkSync("..", join(root, "docs", name));
    const files = diskFiles(root);
    const listed = (pattern) => toPlain(fileset.body([".", pattern], { files }));
    expect(() => listed("**/*.txt")).toThrow(expect.objectContaining({ detail: expect.stringContaining("never end") }));
    expect(listed("*/*/*/*.txt")).toEqual(["docs/one/docs/a.txt", "docs/two/docs/a.txt"]);
  });

  it("gives what it first read", () => {
    const root = folderWith({ "a.txt": "first" });
    const files = diskFiles(root);
    files.read("a.txt");
    writeFileSync(join(root, "a.txt"), "second");
    expect(textIn(files, "a.txt")).toBe("first");
  });

  it("refuses a file past the size limit", () => {
    const root = folderWith({ "main.tf": "" });
    truncateSync(join(root, "main.tf"), MAX_FILE_BYTES + 1);
    expect(() => loadModule(diskFiles(root))).toThrow("main.tf: the file is larger than the limit of 32 MB");
  });

  it("names a missing folder, a file given as a folder, and a folder with no configuration", () => {
    const root = folderWith({ "notes.txt": "" });
    expect(() => diskFiles(join(root, "absent"))).toThrow("absent: there is no such folder");
    expect(() => diskFiles(join(root, "notes.txt"))).toThrow("notes.txt: this is a file");
    expect(() => loadModule(diskFiles(root))).toThrow("there is no .tf file");
    expect(() => readJson(join(root, "absent.json"))).toThrow("absent.json: there is no such file");
  });
});

describe("text", () => {
  it("drops a byte-order mark", () => {
    expect(decodeText(Buffer.from("\ufeffé"), "a.tf")).toBe("é");
  });

  it.each([
    ["little-endian", Buffer.from("\ufeffa = 1", "utf16le")],
    ["big-endian", Buffer.from("\ufeffa = 1", "utf16le").swap16()],
    ["unmarked", Buffer.from("a = 1", "utf16le")],
  ])("names %s UTF-16", (_, bytes) => {
    expect(() => decodeText(bytes, "a.tf")).toThrow("a.tf:1: the file's encoding is UTF-16");
  });

  it("names the line that is not UTF-8", () => {
    expect(() => decodeText(Buffer.from("a\nb\né", "latin1"), "a.tf")).toThrow("a.tf:3: the file's encoding is not");
  });
});

describe("JSON", () => {
  const parse = (text) => jsonDocument({ name: "a.json", text });

  it("names the line of a syntax error", () => {
    expect(() => parse('{\n"a": 1,\n"b" 2\n}')).toThrow(/^a\.json:3: /);
    expect(() => parse("")).toThrow(/^a\.json:1: /);
  });

  it("keeps every digit of a long number, and leaves short ones plain", () => {
    const { data } = parse('{"big": 12345678901234567890123, "small": 1.5, "list": [null, true, "x"]}');
    expect(String(data.big)).toBe("12345678901234567890123");
    expect(data).toMatchObject({ small: 1.5, list: [null, true, "x"] });
  });

  it.each(["1", "12345678901234567890"])("takes __proto__ as a key beside the number %s", (number) => {
    const { data } = parse(`{"__proto__": {"a": 1}, "n": ${number}}`);
    expect(Object.keys(data)).toEqual(["__proto__", "n"]);
    expect(data.a).toBeUndefined();
  });

  it("gives the line of a path, or of the nearest entry around it", () => {
    const document = parse('{\n"steps": [\n{},\n{\n"do": 1\n}\n]\n}');
    expect(document.lineOf(["steps", 1, "do"])).toBe(5);
    expect(document.lineOf(["steps", 1, "vars", "a"])).toBe(4);
    expect(document.errorAt(["steps"], "no").message).toBe("a.json:2: no");
  });

  it("refuses nesting past the limit", () => {
    const depth = MAX_NESTING_DEPTH * 100;
    expect(() => parse("[".repeat(depth) + "]".repeat(depth))).toThrow(String(MAX_NESTING_DEPTH));
  });
});
