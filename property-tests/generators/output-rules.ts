// Each rule takes what `missingInOutputs` saw after every event, and gives the ids that break it.
import { danglingOutputs } from "@tfsim/events/dangling-outputs.js";

const isFull = (step) => !step.target && (step.do === "destroy" || (step.do === "apply" && step.refresh !== false));

/** At any event. Drift may have taken an object from the cloud, and a lookup may find one that the state never had. */
export const missingFromState = (moments) =>
  moments.flatMap(({ missing }) => missing.filter(({ isDirect, isTracked }) => isDirect && !isTracked));

/** After a successful full apply or destroy, each id in an output is in both the state and the cloud. */
export const missingWhenSettled = (moments) =>
  moments.flatMap(({ step, ok, endsStep, missing }) => (endsStep && ok && isFull(step) ? missing : []));

/** The binaries read a data source while planning, and keep its answer when the apply replaces what it found. */
export const missingWhenSettledButForLookups = (moments) =>
  missingWhenSettled(moments).filter(({ isDirect, isLookedUp }) => isDirect || !isLookedUp);

/** At any event, the engine's own account names each output whose value shows that it dangles. */
export const unnoticedByEngine = (moments) =>
  moments.flatMap((moment) =>
    missingFromState([moment]).filter(
      ({ name }) => !danglingOutputs(moment.world.state).some(({ output }) => output.name === name),
    ),
  );

/** At any event, by the engine's own account, which also covers values that hold no id. */
export const danglingInEngine = (moments) => moments.flatMap(({ world }) => danglingOutputs(world.state));
