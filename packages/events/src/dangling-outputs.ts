import type { ObjectId, OutputSource, State, TrackedOutput } from "./world.js";

export interface DanglingOutput {
  readonly output: TrackedOutput;
  readonly source: OutputSource;
}

/** The founding property: for each output that references an object missing from state, the first such object. */
export function danglingOutputs(state: State): DanglingOutput[] {
  if (state.outputs.size === 0) return [];
  const tracked = new Set<ObjectId>(state.deposed.keys());
  for (const { object } of state.resources.values()) tracked.add(object);
  // A value that was read from a plan stands for whatever has come to be at that address.
  const isMissing = ({ address, object }: OutputSource): boolean =>
    object === undefined ? !state.resources.has(address) : !tracked.has(object);
  return [...state.outputs.values()]
    .flatMap((output) => {
      const source = output.sources.find(isMissing);
      return source ? [{ output, source }] : [];
    })
    .sort((a, b) => (a.output.name < b.output.name ? -1 : 1));
}
