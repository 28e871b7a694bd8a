import type { ObjectId, OutputSource, State, TrackedOutput } from "./world.js";

export interface DanglingOutput {
  readonly output: TrackedOutput;
  readonly source: OutputSource;
}

/** The founding property: for each output that references an object missing from state, the first such object. */
export function danglingOutputs(state: State): DanglingOutput[] {
  if (state.outputs.size === 0) return [];
  const tracked = new Set<ObjectId | undefined>(state.deposed.keys());
  for (const { object } of state.resources.values()) tracked.add(object);
  return [...state.outputs.values()]
    .flatMap((output) => {
      const source = output.sources.find(({ object }) => !tracked.has(object));
      return source ? [{ output, source }] : [];
    })
    .sort((a, b) => (a.output.name < b.output.name ? -1 : 1));
}
