import type { Module } from "@tfsim/core/config/module.js";
import { flowOf } from "@tfsim/core/flow/flow.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import { readsIn } from "@tfsim/core/flow/trace.js";
import { type Json, toPlain } from "@tfsim/core/values/json.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { holdersOf } from "../../findings/missing-outputs.js";
import { secretsIn } from "../../findings/secrets.js";
import { applyMove } from "../../lifecycle/move.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import { setupOf } from "../../load-setup.js";
import { Player } from "../../search/player.js";

const hasGap = (value: Json): boolean =>
  value === null ||
  value === "" ||
  (typeof value === "object" && (Object.keys(value).length === 0 || Object.values(value).some(hasGap)));

/** A lookup's answer is invented, and a simulated object may leave empty what a real one fills. */
function isSure(version: ModuleVersion, name: string, value: Json): boolean {
  const { flow, configuration } = version;
  const output = configuration.module.outputs.get(name);
  const reads = readsIn((output && flow.tracesAt(flow.sites.root).get(output.value)?.origins) ?? []);
  const isKnownObject = ({ resource, site }: Declaration): boolean => resource.mode === "managed" && !site.guessed;
  return (
    !output?.sensitive &&
    (reads.length === 0 || !hasGap(value)) &&
    reads.every(({ declaration }) => isKnownObject(declaration) && !version.typeOf(declaration)?.guesses.schema)
  );
}

/** The outputs of an apply of `writer` with its own inputs. Nothing unless all that the reader takes from them is sure. */
export function realOutputs(reader: Module, address: string, writer: Configuration): Json | undefined {
  const flow = flowOf(reader);
  const block = flow.sites.declarations.get(address);
  const [holder] = block && !flow.writes(block, "defaults") ? holdersOf(flow, block) : [];
  if (block?.resource.type !== "terraform_remote_state" || !holder || holder.element) return undefined;
  const setup = setupOf(writer, {});
  const { current } = setup.versions;
  const names = [...holder.fields.keys()];
  if (current.starts.invented.length > 0 || !names.every((name) => writer.module.outputs.has(name))) return undefined;
  const { last, history, world } = new Player(setup).fromEmpty(applyMove(current.starts.bare, 0));
  if (!last?.outcome.ok || names.length === 0) return undefined;
  const outputs = names.map((name) => [name, toPlain(world.state.outputs.get(name)?.value ?? "")] as const);
  const text = JSON.stringify(outputs);
  const isUsable = outputs.every(([name, value]) => value !== "" && isSure(current, name, value));
  return isUsable && secretsIn(history).conceal(text) === text ? Object.fromEntries(outputs) : undefined;
}
