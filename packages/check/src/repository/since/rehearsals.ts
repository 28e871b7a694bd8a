import { ifUsable } from "@tfsim/core/diagnostics.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { Finding } from "../../findings/finding.js";
import { knownWorkspaces } from "../../inputs/circumstances.js";
import type { Inputs } from "../../inputs/data.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import { rehearse } from "../../rehearse/rehearse.js";
import { marksOf } from "./inherited.js";

/** What no file gives, such as a password from the pipeline, is invented, and is the same before and after. */
function runnable(version: ModuleVersion, invented: Inputs, workspace: string | undefined): Configuration {
  const { configuration, starts } = version;
  const inputs = new Map(configuration.inputs);
  for (const name of starts.invented) inputs.set(name, { value: fromPlain(invented[name]), origin: "tfsim" });
  return { ...configuration, inputs, rules: { ...configuration.rules, ...(workspace && { workspace }) } };
}

/** The errors and warnings of the change that a change of nothing does not have. Nothing if the base does not apply. */
function rehearsed(now: Configuration, base: Configuration, seed: number | undefined): Finding[] | undefined {
  const risksOf = (version: Configuration): Finding[] | undefined =>
    ifUsable(() => rehearse(version, { from: base, seed }).findings.filter(({ severity }) => severity !== "note"));
  const risks = risksOf(now);
  if (!risks?.length) return risks;
  const old = (risksOf(base) ?? []).flatMap(marksOf);
  return risks.filter((risk) =>
    marksOf(risk).some((mark) => !old.some(({ kind, subject }) => kind === mark.kind && subject === mark.subject)),
  );
}

/** Rehearses a stack's change in its workspace, or else in each that it knows. Nothing if the base applies in none. */
export function rehearseStack(
  now: ModuleVersion,
  base: ModuleVersion,
  { seed, workspace }: { readonly seed?: number; readonly workspace?: string },
): Finding[] | undefined {
  const known = workspace === undefined ? knownWorkspaces(now.flow) : [];
  const invented = { ...now.starts.bare, ...base.starts.bare };
  const results = (known.length > 0 ? known : [workspace]).map((name) =>
    rehearsed(runnable(now, invented, name), runnable(base, invented, name), seed),
  );
  if (results.every((risks) => risks === undefined)) return undefined;
  return [...new Map(results.flatMap((risks) => risks ?? []).map((risk) => [risk.fingerprint, risk])).values()];
}
