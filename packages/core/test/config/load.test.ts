import { loadModule } from "@tfsim/core/config/load.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { MAX_MODULE_DEPTH } from "@tfsim/core/limits.js";
import { toPlain } from "@tfsim/core/values/json.js";
import { describe, expect, it } from "vitest";

function load(files, options) {
  const { module, diagnostics } = loadModule(memoryFiles(files), options);
  expect(diagnostics).toEqual([]);
  return module;
}

const errorsIn = (files, options) => loadModule(memoryFiles(files), options).diagnostics;
const labelsIn = (files, options) => errorsIn(files, options).map(({ summary }) => summary);
const call = (source, name = "m") => `module "${name}" { source = "${source}" }\n`;

describe("the files of a module", () => {
  const files = {
    "a.tf": 'variable "tf" {}',
    "a.tofu": 'variable "tofu" {}',
    "b.tf.json": '{"variable": {"json": {}}}',
    ".hidden.tf": "not read",
    "a.tf~": "not read",
  };

  it("are .tf and .tf.json, and for OpenTofu .tofu in place of .tf", () => {
    expect([...load(files).variables.keys()]).toEqual(["tf", "json"]);
    expect([...load(files, { dialect: "opentofu" }).variables.keys()]).toEqual(["tofu", "json"]);
  });

  it("may have a byte-order mark, CRLF, tabs and any names", () => {
    const text = '\ufeffvariable "größe" {\r\n\tdefault = "é"\r\n}\r\nvariable "__proto__" { default = 1 }';
    const defaults = Array.from(load({ "ü.tf": text }).variables, ([name, variable]) => [name, variable.default]);
    expect(defaults.map(([name, value]) => `${name}=${value}`)).toEqual(["größe=é", "__proto__=1"]);
  });

  it("are refused in UTF-16", () => {
    const [error, ...others] = errorsIn({ "main.tf": Buffer.from("\ufefflocals {}", "utf16le") });
    expect(error).toMatchObject({ summary: "Invalid character encoding", detail: expect.stringContaining("UTF-16") });
    expect(others).toEqual([]);
  });

  it("may hold bytes that are not UTF-8 in comments only", () => {
    const latin1 = (text) => ({ "main.tf": Buffer.from(text, "latin1") });
    expect(load(latin1("# café\nlocals { a = 1 /* é */ }")).locals.has("a")).toBe(true);
    expect(labelsIn(latin1('locals { a = "café" }'))).toEqual(["Invalid character encoding"]);
  });

  it("hold no templates in a JSON default", () => {
    const { variables } = load({ "a.tf.json": '{"variable": {"a": {"type": "list(string)", "default": ["${b}"]}}}' });
    expect(toPlain(variables.get("a").default)).toEqual(["${b}"]);
  });

  it("are overridden argument by argument, in lifecycle too", () => {
    const resource = (argument) => `resource "a_b" "c" {\nlifecycle {\n${argument}\n}\n}\n`;
    const module = load({
      "main.tf": `variable "v" {\ntype = string\ndefault = 1\n}\n${resource("prevent_destroy = true")}`,
      "a_override.tf": `variable "v" { default = 2 }\n${resource("ignore_changes = [tags[0].a]")}`,
      "override.tf.json": '{"variable": {"v": {"default": 3}}}',
    });
    expect(module.variables.get("v").default).toBe("3");
    expect(module.resources.get("a_b.c")).toMatchObject({ preventDestroy: true, ignoreChanges: [["tags", 0, "a"]] });
  });

  it("name a construct that cannot be simulated", () => {
    expect(errorsIn({ "main.tf": 'action "a_b" "c" {}' })[0].detail).toBe("tfsim cannot simulate action blocks.");
  });
});

describe("module sources", () => {
  const copies = { "v1/main.tf": "", "v1/modules/a/main.tf": "", "v2/main.tf": "", "only/main.tf": "" };
  const sources = {
    "acme/net/aws": "v1",
    "acme/net/aws//modules/b": "only",
    "git::https://example.com/acme/net.git": "/module/v1",
    "git::https://example.com/acme/net.git?ref=v2": "v2",
    "github.com/acme/net": "v1",
  };

  it.each([
    ["./v1/", "v1"],
    ["acme/net/aws", "v1"],
    ["acme/net/aws//modules/a", "v1/modules/a"],
    ["acme/net/aws//modules/b", "only"],
    ["git::https://example.com/acme/net.git?ref=v2", "v2"],
    ["git::ssh://git@example.com/acme/net.git//modules/a?ref=v1", "v1/modules/a"],
    ["git@github.com:acme/net.git", "v1"],
    ["github.com/acme/net/modules/a", "v1/modules/a"],
  ])("finds %s in %s", (source, directory) => {
    expect(load({ ...copies, "main.tf": call(source) }, { sources }).calls.get("m").module.directory).toBe(directory);
  });

  it("finds what terraform init installed, unless the source has changed since", () => {
    const Modules = [
      { Key: "m", Source: "registry.terraform.io/acme/net/aws", Dir: ".terraform/modules/m" },
      { Key: "m.inner", Source: "acme/dns/aws", Dir: ".terraform/modules/m.inner" },
    ];
    const installed = {
      ".terraform/modules/modules.json": JSON.stringify({ Modules }),
      ".terraform/modules/m/main.tf": call("acme/dns/aws", "inner"),
      ".terraform/modules/m.inner/main.tf": "",
    };
    const { module } = load({ ...installed, "main.tf": call("acme/net/aws") }).calls.get("m");
    expect(module.calls.get("inner").module.directory).toBe(".terraform/modules/m.inner");
    const other = load({ ...installed, "main.tf": call("acme/other/aws") }).calls.get("m").module;
    expect(other.standIn.installed).toBe("registry.terraform.io/acme/net/aws");
  });

  it("loads a folder once", () => {
    const { calls } = load({ ...copies, "main.tf": call("./v1", "a") + call("./v2/../v1", "b") });
    expect(calls.get("a").module).toBe(calls.get("b").module);
  });
});

describe("limits on module calls", () => {
  const chain = (depth, names) => {
    const calls = (level) => (level < depth ? names.map((name) => call(`/${level + 1}`, name)).join("") : "");
    const levels = Array.from({ length: depth + 1 }, (_, level) => [`${level ? `/${level}` : "."}/a.tf`, calls(level)]);
    return Object.fromEntries(levels);
  };

  it("refuses a module that calls itself", () => {
    expect(labelsIn({ "main.tf": call("./a"), "a/main.tf": call("../") })).toEqual(["Module calls itself"]);
  });

  it("allows the stated depth and no more", () => {
    expect(labelsIn(chain(MAX_MODULE_DEPTH, ["m"]))).toEqual([]);
    expect(labelsIn(chain(MAX_MODULE_DEPTH + 1, ["m"]))).toEqual(["Modules nested too deeply"]);
  });

  it("refuses calls that double at each level", () => {
    expect(labelsIn(chain(60, ["a", "b"]))).toEqual(["Too many instances"]);
  });
});
