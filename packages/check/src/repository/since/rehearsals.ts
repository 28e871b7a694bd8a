import { ifUsable } from "@tfsim/core/diagnostics.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import type { Settled } from "../../accept/settle.js";
import { type Inputs, without } from "../../inputs/data.js";
import { knownWorkspaces } from "../../inputs/workspaces.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import { rehearse } from "../../rehearse/rehearse.js";
import { type Mark, marksOf } from "./inherited.js";

/** What no file gives, such as a password from the pipeline, is invented, and is the same before and after. */
function runnable(
  { configuration, starts }: ModuleVersion,
  invented: Inputs,
  workspace: string | undefined,
): Configuration {
  const inputs = new Map(configuration.inputs);
  for (const name of starts.invented.filter((it) => Object.hasOwn(invented, it))) {
    inputs.set(name, { value: fromPlain(invented[name]), origin: "tfsim" });
  }
  return { ...configuration, inputs, rules: { ...configuration.rules, ...(workspace && { workspace }) } };
}

/** The errors and warnings of the change that a change of nothing does not have. Nothing if the base does not apply. */
function rehearsed(now: Configuration, base: Configuration, seed: number | undefined): Settled | undefined {
  const rehearsal = ifUsable(() => rehearse(now, { from: base, seed }));
  const risks = rehearsal?.findings.filter(({ severity }) => severity !== "note") ?? [];
  const idle = risks.length > 0 ? ifUsable(() => rehearse(base, { from: base, seed })) : undefined;
  const old = idle?.findings.flatMap(marksOf) ?? [];
  const isNew = ({ kind, subject }: Mark): boolean => !old.some((it) => it.kind === kind && it.subject === subject);
  return rehearsal && { findings: risks.filter((risk) => marksOf(risk).some(isNew)), ignores: rehearsal.ignores };
}

/** Rehearses a stack's change in its workspace, or else in each that it knows. Nothing if the base applies in none. */
export function rehearseStack(
  now: ModuleVersion,
  base: ModuleVersion,
  { seed, workspace }: { readonly seed?: number; readonly workspace?: string },
): Settled | undefined {
  const known = workspace === undefined ? knownWorkspaces(now.configuration) : [];
  // A new variable that only other environments set was forgotten in this one.
  const forgotten = now.starts.invented.filter((name) => now.space.shown(name).length > 0);
  const invented = {
    ...without(now.starts.bare, forgotten),
    ...without(base.starts.bare, Object.keys(base.starts.given)),
  };
  const results = (known.length > 0 ? known : [workspace]).flatMap(
    (name) => rehearsed(runnable(now, invented, name), runnable(base, invented, name), seed) ?? [],
  );
  if (results.length === 0) return undefined;
  const risks = new Map(results.flatMap(({ findings }) => findings).map((risk) => [risk.fingerprint, risk]));
  return { findings: [...risks.values()], ignores: results.flatMap(({ ignores = [] }) => ignores) };
}
