import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { CloudReacted, Event } from "@tfsim/events/events.js";
import type { ObjectId, State } from "@tfsim/events/world.js";
import { withMarksOf } from "../objects/marks.js";
import type { StepRun } from "../step-run.js";

/** Made at a step's first reaction. After the plan, only a create gives an object an address. */
const addressesIn = new WeakMap<StepRun, Map<ObjectId, string>>();

function addressesOf({ resources, deposed }: State): Map<ObjectId, string> {
  return new Map([...resources.values(), ...deposed.values()].map(({ object, address }) => [object, address]));
}

/** Records an operation's event together with what the cloud does about it. */
export function emitOperation(run: StepRun, event: Event, reactions: readonly CloudReacted[]): void {
  const { journal } = run;
  const { state, cloud } = journal.world;
  if (reactions.length > 0 && !addressesIn.has(run)) addressesIn.set(run, addressesOf(state));
  const addresses = addressesIn.get(run);
  const written = "resource" in event ? event.resource : undefined;
  if (written && !("leaves" in event && event.leaves === "untracked")) addresses?.set(written.object, written.address);
  if (reactions.length === 0) return void journal.emit(event);
  const recorded = reactions.map((reaction): CloudReacted => {
    const { object, now } = reaction;
    const address = addresses?.get(object);
    const before = object === written?.object ? written : cloud.objects.get(object);
    return {
      ...reaction,
      ...(address && { address }),
      ...(now && { now: { ...now, value: withMarksOf(unmarkDeep(now.value), before?.value) as Mapping } }),
    };
  });
  journal.emitTogether([event, ...recorded]);
}
