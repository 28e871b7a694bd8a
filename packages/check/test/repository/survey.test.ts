import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { survey } from "@tfsim/check/repository/survey/survey.js";
import { treeAround } from "@tfsim/check/repository/survey/tree.js";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../../../test-support/scratch.js";
import { backend } from "../../../cli/test/commands/monorepo.js";
import { variable } from "../lab.js";
import { foldersOf, toldIn } from "./support.js";

const STACK = backend("app") + variable("env", "string");
const subjectsIn = (files) => survey(treeAround(folderWith(files)), {});

describe("the environments of stacks/app", () => {
  it.each([
    ["lie beside it", ["stacks/app/dev.tfvars", "stacks/app/prod.tfvars"], { dev: [0], prod: [1] }],
    [
      "have a folder each",
      ["stacks/app/env/dev/terraform.tfvars", "stacks/app/env/test/terraform.tfvars"],
      { dev: [0], test: [1] },
    ],
    ["share a layer", ["stacks/app/vars/common.tfvars", "stacks/app/vars/prod.tfvars"], { prod: [0, 1] }],
    ["are one that Terraform loads", ["stacks/app/terraform.tfvars"], { "": [] }],
    ["leave out the backend's", ["stacks/app/prod.tfvars", "stacks/app/prod.backend.tfvars"], { prod: [0] }],
    ["are shared by all stacks", ["environments/dev.tfvars", "environments/prod.tfvars"], { dev: [0], prod: [1] }],
    [
      "name it from afar",
      ["vars/prod/common.tfvars", "vars/prod/app.tfvars", "vars/dev/common.tfvars", "vars/dev/db.tfvars"],
      { prod: [0, 1] },
    ],
    [
      "go by region",
      ["config/app/prod/common.tfvars", "config/app/prod/eu.tfvars", "config/app/prod/us.tfvars"],
      { "prod/eu": [0, 1], "prod/us": [0, 2] },
    ],
  ])("may %s", (_, paths, expected) => {
    const files = Object.fromEntries(paths.map((path) => [path, 'env = "x"']));
    const [{ deployments }] = subjectsIn({ ...files, "stacks/app/main.tf": STACK, "stacks/db/main.tf": STACK });
    const found = deployments.map(({ name, varFiles }) => [name, varFiles.map((path) => paths.indexOf(path))]);
    expect(Object.fromEntries(found)).toEqual(expected);
  });

  it("may be stated", () => {
    const environments = { live: { var_files: ["../x.tfvars"], workspace: "blue" } };
    const [{ deployments }] = subjectsIn({
      "app/main.tf": STACK,
      "app/dev.tfvars": 'env = "x"',
      "app/tfsim.json": { environments },
    });
    expect(deployments).toMatchObject([{ name: "live", varFiles: ["x.tfvars"], workspace: "blue" }]);
  });
});

it("finds tfvars beside declarations that are linked into stacks, be they empty", () => {
  const top = folderWith({
    "app/main.tf": backend("app"),
    "vars/common.tf": variable("env", "string"),
    "vars/prod/app.tfvars": "",
    "vars/prod/common.tfvars": 'env = "x"',
  });
  symlinkSync("../vars/common.tf", join(top, "app/common.tf"));
  expect(survey(treeAround(top), {})).toMatchObject([
    {
      directory: "app",
      deployments: [{ name: "prod", varFiles: ["vars/prod/common.tfvars", "vars/prod/app.tfvars"] }],
    },
  ]);
});

it("takes a test beside a prod for a stack, and any other for a fixture", () => {
  const folders = ["envs/prod", "envs/test", "m", "m/test/one", "m/examples/a", "m/testdata"];
  const subjects = subjectsIn(Object.fromEntries(folders.map((it) => [`${it}/main.tf`, ""])));
  expect(subjects.map(({ directory }) => directory)).toEqual(["envs/prod", "envs/test", "m"]);
});

describe("a stack that reads the state of another", () => {
  const writer = (settings) =>
    `${settings}${variable("zones", "list(string)", '["a", "b"]')}output "zones" { value = var.zones }`;
  const reader = (config, read, type = "s3") => `${variable("env", "string", '"prod"')}
    data "terraform_remote_state" "net" {
      backend = "${type}"
      config  = { ${config} }
    }
    locals { net = data.terraform_remote_state.net.outputs }
    output "o" { value = ${read} }`;
  const OWN = 'bucket = "states", key = "${var.env}/net"';
  const EXACT = backend("prod/net");
  const ERROR = ["app: error apply-succeeds app/main.tf:11"];

  it.each([
    ["misspells an output", EXACT, reader(OWN, "local.net.zone"), ERROR],
    ["misreads its value", EXACT, reader(OWN, "local.net.zones[2]"), ERROR],
    ["reads it well", EXACT, reader(OWN, "local.net.zones[1]"), []],
    ["has a fallback", EXACT, reader(OWN, "try(local.net.zone, null)"), []],
    ["reads another bucket", EXACT, reader(OWN.replace("states", "theirs"), "local.net.zone"), []],
    ["reads a local file", "", reader('path = "../net/terraform.tfstate"', "local.net.zone", "local"), ERROR],
    [
      "reads a partial backend",
      'terraform {\n backend "s3" {}\n}\n',
      reader(OWN.replace("${var.env}/", ""), "local.net.zone"),
      [ERROR[0].replace("error", "warning")],
    ],
  ])("and %s", async (_, settings, text, expected) => {
    const top = folderWith({ "net/main.tf": writer(settings), "app/main.tf": text });
    expect(toldIn(await foldersOf(top))).toEqual(expected);
  });
});
