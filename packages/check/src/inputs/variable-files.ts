import type { Body } from "@tfsim/core/syntax/ast.js";
import { readAttributes } from "@tfsim/core/syntax/body.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import {
  argumentOf,
  blocksIn,
  bodiesIn,
  holdsModule,
  PartialScope,
  pathsIn,
  type WrittenValues,
} from "./partial-scope.js";

export const REAL_TFVARS = /(?<!(?:^|[/._-])(?:example|sample|template))\.tfvars(?:\.json)?$/i;
/** Stacks keep their real values out of the repository, and leave a file to copy, whose texts are placeholders. */
export const SAMPLE_TFVARS =
  /\.tfvars[._-](?:example|sample|template|tmpl|tpl|dist)$|(?:^|[/._-])(?:example|sample|template)\.tfvars(?:\.json)?$/i;
const TFVARS = new RegExp(`${REAL_TFVARS.source}|${SAMPLE_TFVARS.source}`, "i");
/** A folder with one of its own for each environment. */
const ENVIRONMENTS = /^(?:envs?|environments?|(?:tf)?vars|configs?|workspaces?|stages?)$/;
const TESTS = /\.(?:tf|tofu)test\.(?:hcl|json)$/;

/** All that the tfvars files of a folder set, as one. */
export function variablesSetIn(configuration: Configuration, directory: string): WrittenValues {
  const scope = new PartialScope(configuration);
  const attributes = bodiesIn(configuration.files, directory, TFVARS).flatMap((body) => [...readAttributes(body, [])]);
  return new Map(attributes.map(([name, { value }]) => [name, scope.valueOf(value)]));
}

/** One set of inputs for each tfvars file in the module's folder, or in a folder of it that is no module itself. */
export function tfvarsInputs(configuration: Configuration, names = TFVARS): WrittenValues[] {
  const { files } = configuration;
  const scope = new PartialScope(configuration);
  const plainIn = (folder: string): string[] => pathsIn(files, folder).filter((it) => !holdsModule(files, it));
  const plain = plainIn(".").flatMap((folder) => [folder, ...(ENVIRONMENTS.test(folder) ? plainIn(folder) : [])]);
  return [".", ...plain].flatMap((folder) => bodiesIn(files, folder, names)).map((body) => scope.inputsIn(body));
}

/** One set of inputs for each `run` that tests this module and expects it to work. */
export function testInputs(configuration: Configuration): WrittenValues[] {
  const variablesOf = (body: Body, outer: WrittenValues): WrittenValues => {
    const scope = new PartialScope(configuration, ".", [], outer);
    return new Map([...outer, ...blocksIn([body], "variables").flatMap((block) => [...scope.inputsIn(block.body)])]);
  };
  return [".", "tests"]
    .flatMap((folder) => bodiesIn(configuration.files, folder, TESTS))
    .flatMap((body) => {
      const shared = variablesOf(body, new Map());
      return blocksIn([body], "run", ["name"])
        .filter((run) => !argumentOf(run, "expect_failures") && blocksIn([run.body], "module").length === 0)
        .map((run) => variablesOf(run.body, shared));
    });
}
