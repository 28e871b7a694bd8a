import { cached } from "@tfsim/core/cached.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { holdsSensitive, unmarkDeep } from "@tfsim/core/values/marks.js";
import { Mapping, NULL, Null, Sequence, UNKNOWN, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { ObjectId, OutputSource, TrackedOutput } from "@tfsim/events/world.js";
import { resourcesRead } from "../graph/ancestry.js";
import type { OutputNode } from "../graph/nodes.js";
import type { StepRun } from "../step-run.js";
import type { Walk } from "../walk/walk.js";

function sourcesOf(walk: Walk, node: OutputNode): OutputSource[] {
  const sources: OutputSource[] = [];
  for (const [resource, keys] of resourcesRead(node)) {
    for (const module of walk.instancesOf(resource.owner)) {
      const { entries } = module.slotOf(resource);
      for (const key of keys ?? entries.keys()) {
        const source = entries.get(key)?.source;
        if (source) sources.push(source);
      }
    }
  }
  return sources;
}

function unknownAsNull(value: Value): Value {
  if (isWhollyKnown(value)) return value;
  if (value instanceof Sequence) return new Sequence(value.kind, value.items.map(unknownAsNull), value.elementType);
  if (value instanceof Mapping) {
    return new Mapping(value.kind, value.keys, value.values.map(unknownAsNull), value.elementType);
  }
  return value instanceof Unknown ? new Null(value.type) : value;
}

function sameSources(a: readonly OutputSource[], b: readonly OutputSource[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ address, object }, at) => b[at]?.object === object && b[at]?.address === address)
  );
}

/** What the state is to hold for a root output. Null, which is not stored, for an ephemeral one. */
export function storedValue({ root }: Walk, { slot, output }: OutputNode): Value {
  return output.ephemeral ? NULL : unmarkDeep(root.values[slot] ?? UNKNOWN);
}

/** Under `rootIsCalled`, an output can hold a sensitive value without being declared sensitive. */
export function isSensitiveOutput({ root, run }: Walk, { slot, output }: OutputNode): boolean {
  return output.sensitive || (run.rules.rootIsCalled && holdsSensitive(root.values[slot] ?? UNKNOWN));
}

export function withdrawOutput({ journal }: StepRun, name: string): void {
  if (journal.world.state.outputs.has(name)) journal.emit({ type: "output-withdrawn", name });
}

/** Puts a root output's present value in the state, with null for any part that is unknown. */
export function storeOutput(walk: Walk, node: OutputNode): void {
  const { run } = walk;
  const { name } = node.output;
  const value = unknownAsNull(storedValue(walk, node));
  if (value instanceof Null) {
    withdrawOutput(run, name);
    return;
  }
  const [sources, sensitive] = [sourcesOf(walk, node), isSensitiveOutput(walk, node)];
  if (run.rules.guardsOutputs && sources.some(({ object }) => object === undefined)) return;
  const stored = run.journal.world.state.outputs.get(name);
  if (stored?.sensitive === sensitive && sameSources(stored.sources, sources) && identical(stored.value, value)) return;
  run.journal.emit({ type: "output-set", output: { name, value, sensitive, sources } });
}

const objectsRead = cached(({ sources }: TrackedOutput) => new Set(sources.map(({ object }) => object)));

/** Call before an object leaves the state. Under `guardsOutputs`, the outputs that reference it go first. */
export function releaseObject(run: StepRun, object: ObjectId): void {
  if (!run.rules.guardsOutputs) return;
  const readers = run.journal.world.state.outputs.filter((output) => objectsRead(output).has(object));
  for (const name of [...readers.keys()].sort()) withdrawOutput(run, name);
}
