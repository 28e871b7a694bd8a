// The mistakes in a test file that show before anything runs.

import { type Address, formatAddress, resourceId } from "@tfsim/core/addresses.js";
import type { Module } from "@tfsim/core/config/module.js";
import { diagnose, textOf } from "@tfsim/core/diagnostics.js";
import { referencesIn } from "@tfsim/core/eval/references.js";
import { checkableAddress } from "./expectations.js";
import { asError, asWarning, type Remark } from "./results.js";
import type { Override, RunBlock, TestFile } from "./test-file.js";

function declares(root: Module, { module, resource }: Address): boolean {
  const owner = module.reduce<Module | undefined>((caller, { name }) => caller?.calls.get(name)?.module, root);
  return owner !== undefined && (!resource || owner.resources.has(resourceId(resource)));
}

function strayOverrides(overrides: readonly Override[], modules: readonly Module[]): Remark[] {
  return overrides
    .filter(({ target }) => !modules.some((module) => declares(module, target)))
    .map(({ target, range }) => {
      const detail = `The module under test has no ${formatAddress(target)}, so this block does nothing.`;
      return asWarning(diagnose("invalid-override-target", detail, range));
    });
}

/** Mock files serve many modules, so their overrides may well name what this one lacks. */
export function checkFile({ path, overrides, providers }: TestFile, modules: readonly Module[]): Remark[] {
  const inMocks = [...providers.values()].flatMap(({ mock }) => [...(mock?.overrides.values() ?? [])]);
  return strayOverrides([...inMocks.filter(({ range }) => range.file.name === path), ...overrides.values()], modules);
}

function unusedVariables({ variables, asserts }: RunBlock, module: Module): Remark[] {
  const read = asserts.flatMap(({ condition, errorMessage }) => [
    ...referencesIn(condition),
    ...referencesIn(errorMessage),
  ]);
  return [...variables.values()]
    .filter(
      ({ name }) => !module.variables.has(name) && !read.some((each) => each.kind === "var" && each.name === name),
    )
    .map(({ name, nameRange }) => {
      const detail = `The module under test has no variable ${name}, and no assertion reads it.`;
      return asWarning(diagnose("value-for-undeclared-variable", detail, nameRange));
    });
}

export function checkRun(run: RunBlock, module: Module): Remark[] {
  const { expectFailures, overrides } = run;
  const uncheckable = expectFailures
    .filter((reference) => checkableAddress(reference) === undefined)
    .map(({ range }) => {
      const detail = `${textOf(range)} cannot fail: name a variable, an output, a check, a resource or a data source.`;
      return asError(diagnose("invalid-expect-failures-reference", detail, range));
    });
  return [...uncheckable, ...strayOverrides([...overrides.values()], [module]), ...unusedVariables(run, module)];
}
