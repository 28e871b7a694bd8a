import type { Journal } from "./journal.js";

/** Empties the state and touches nothing in the cloud. Outputs go first, so that none outlives its objects. */
export function setStateAside(journal: Journal): void {
  const { outputs, data, resources, deposed } = journal.world.state;
  for (const name of [...outputs.keys()].sort()) journal.emit({ type: "output-withdrawn", name });
  for (const address of [...data.keys()].sort()) journal.emit({ type: "data-removed", address });
  for (const { address, object } of [...resources.values(), ...deposed.values()].sort((a, b) => a.object - b.object)) {
    journal.emit({ type: "resource-forgotten", address, object });
  }
}
