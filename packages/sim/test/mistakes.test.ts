import { readFileSync } from "node:fs";
import { positionOf } from "@tfsim/core/diagnostics.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { ConfigurationLoader } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, it } from "vitest";
import { CONFORMANCE, LAB } from "../../../test-support/conformance.js";

const read = (name) => readFileSync(`${CONFORMANCE}/mistakes/${name}`, "utf8");

const cases = read("cases.txt")
  .split(/^=== /m)
  .slice(1)
  .map((text) => {
    const [name, ...lines] = text.split("\n");
    const parts = ["main.tf", ...lines.join("\n").split(/^--- (.*)\n/m)];
    const files = parts.flatMap((path, index) => (index % 2 ? [] : [[path, `${parts[index + 1].trimEnd()}\n`]]));
    return [name, Object.fromEntries(files)];
  });

/** Cases in which tfsim gives a label of its own, with that label. */
const OWN_LABELS = new Map([
  ["computed argument set", "Value for unconfigurable attribute"],
  ["computed output set", "Value for unconfigurable attribute"],
  ["provider is interpolated", "Invalid provider configuration reference"],
  ["module source reads a constant variable", "Not supported by tfsim"],
  ["opentofu: module source reads a variable", "Not supported by tfsim"],
]);

/** Cases in which the real binary adds errors that only follow from the mistake, with the one that tfsim gives. */
const WITHOUT_FOLLOW_ONS = new Map([
  ["bare var", "Invalid reference"],
  ["indexed var", "Invalid reference"],
  ["self in a precondition", 'Invalid "self" reference'],
  ["postcondition unknown attribute with count zero", "Unsupported attribute"],
  ["tfvars json has a trailing comma", "Trailing comma in object"],
  ["unclosed string", "Invalid multi-line string"],
  ["single quotes", "Invalid character"],
  ["bare interpolation", "Invalid character"],
  ["provider alias reads a variable", "Variables not allowed"],
  ["terraform: import with a quoted target", "Invalid expression"],
  ["terraform: import of a module", "Invalid address"],
  ["opentofu: moved without to", "Missing required argument"],
  ["opentofu: moved with quotes", "Invalid expression"],
  ["opentofu: moved with a computed key", "Invalid expression"],
  ["opentofu: moved with an attribute", "Invalid address"],
  ["opentofu: tfvars reads a variable", "Variables not allowed"],
  ["opentofu: tfvars calls a function", "Function calls not allowed"],
  ["opentofu: tfvars has a bare word", "Variables not allowed"],
  ["opentofu: backend and cloud", "Both a backend and a cloud configuration are present"],
]);

/** Cases in which the real binary names the line of a declaration or block, with the line that tfsim names. */
const OWN_LINES = new Map([
  ["override of a type", "main.tf:1"],
  ["opentofu: import of a data source", "main.tf:2"],
  ["opentofu: import without a resource", "main.tf:2"],
  ["opentofu: import twice", "main.tf:7"],
  ["opentofu: tfvars has the wrong type", "terraform.tfvars:1"],
  ["opentofu: tfvars fails validation", "terraform.tfvars:1"],
  ["opentofu: ephemeral value in a nested block", "main.tf:5"],
]);

const labelsOf = (errors) => [...new Set(errors.map(({ summary }) => summary))].sort();

function plan(loader, files) {
  const configuration = loader.fromFiles(memoryFiles(files));
  const simulation = new Engine();
  simulation.step(configuration, { do: "drift", create: "lab_object", set: { name: "x" } });
  return simulation.step(configuration, { do: "plan" }).failures.map(({ diagnostic: { summary, range } }) => ({
    summary: summary.replace(/^Cycle.*/, "Cycle"),
    at: range && `${range.file.name}:${positionOf(range).line}`,
  }));
}

describe.each(["terraform", "opentofu"])("mistakes under %s", (profile) => {
  const recorded = JSON.parse(read(`expected.${profile}.json`));
  const loader = new ConfigurationLoader({ profile, ...LAB });

  it.each(cases)("%s", (name, files) => {
    const exception = (table) => table.get(name) ?? table.get(`${profile}: ${name}`);
    const errors = plan(loader, files);
    if (exception(OWN_LABELS)) {
      expect(labelsOf(errors)).toContain(exception(OWN_LABELS));
    } else if (exception(WITHOUT_FOLLOW_ONS)) {
      expect(labelsOf(errors)).toContain(exception(WITHOUT_FOLLOW_ONS));
      expect(recorded[name]).toEqual(expect.arrayContaining(errors));
    } else {
      expect(labelsOf(errors)).toEqual(labelsOf(recorded[name]));
      const located = recorded[name].filter(({ at }) => at);
      for (const { summary, at } of located) expect(errors).toContainEqual({ summary, at: exception(OWN_LINES) ?? at });
    }
  });
});
