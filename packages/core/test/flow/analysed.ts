import { loadModule } from "@tfsim/core/config/load.js";
import { memoryFiles } from "@tfsim/core/files/memory.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import { expect } from "vitest";

/** The flow of a root module and its child `./m`, in which `; ` stands for a new line. */
export function analysed(main, child = "") {
  const files = { "main.tf": main.replaceAll("; ", "\n"), "m/main.tf": child.replaceAll("; ", "\n") };
  const { module, diagnostics } = loadModule(memoryFiles(files));
  expect(diagnostics).toEqual([]);
  return flowOf(module);
}

export const variables = (...names) => names.map((name) => `variable "${name}" {}; `).join("");

export const traceOfOutput = (flow) =>
  flow.tracesAt(flow.sites.root).get(flow.sites.root.module.outputs.get("o").value);

/** A part of an input, such as `x.*.a`, or of a block given by its address. */
export function partOf(flow, path, address?) {
  const steps = path.split(".");
  const whole = address ? flow.usageOf(flow.sites.declarations.get(address)) : flow.usages.get(steps.shift());
  return steps.reduce((usage, step) => (step === "*" ? usage.element : usage.fields.get(step)), whole);
}
