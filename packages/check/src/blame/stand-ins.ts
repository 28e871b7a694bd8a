// Which guessed outputs of missing modules a breach rests on.

import { withoutCredentials } from "@tfsim/core/config/remote/address.js";
import type { Flow } from "@tfsim/core/flow/flow.js";
import { type Declaration, withoutKeys } from "@tfsim/core/flow/site.js";
import { type Origin, type Read, readsIn } from "@tfsim/core/flow/trace.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, Null, Sequence } from "@tfsim/core/values/value.js";
import { isAboutMissingModule } from "@tfsim/sim/engine/remark.js";
import { blocksRead, type Evidence, tracedCulprits } from "../lifecycle/evidence.js";
import { eventsOf } from "../lifecycle/played-step.js";

/** What a block's arguments at these paths come from. A path to a nested block stands for all that is in it. */
export function behindArguments(flow: Flow, declaration: Declaration | undefined, paths: readonly string[]): Origin[] {
  if (!declaration) return [];
  const whole = flow.usageOf(declaration);
  const found = paths.map((path) =>
    path.split(".").reduce<typeof whole | undefined>((part, step) => part?.fields.get(step), whole),
  );
  const parts = new Set(found.filter((part) => part !== undefined));
  for (const { fields } of parts) for (const part of fields.values()) parts.add(part);
  const names = new Set([...parts].map(({ step }) => step));
  return flow.arguments.flatMap((it) =>
    it.declaration === declaration && names.has(it.name) ? [...it.trace.origins] : [],
  );
}

function behindFailure(evidence: Evidence): Origin[] {
  const { flow } = evidence.last.version;
  const { failure } = evidence.breach;
  if (!failure) return [];
  if (failure.refusal) return behindArguments(flow, flow.sites.declarationOf(failure.address), failure.refusal.paths);
  const culprits = tracedCulprits(evidence);
  const { range } = failure.diagnostic;
  if (culprits.length === 0) {
    return [...((range && flow.enclosing(flow.sites.siteOf(failure.address), range)[0]?.trace.origins) ?? [])];
  }
  return culprits.flatMap((culprit) => {
    const value = unmark(culprit.value);
    const showsInstances = value instanceof Sequence || value instanceof Mapping || value instanceof Null;
    const repeated = showsInstances ? blocksRead(culprit) : [];
    return [
      ...culprit.origins,
      ...repeated.flatMap(({ site, resource }) => [...flow.repetition(site, resource).origins]),
    ];
  });
}

export function behindChanges({ history, last }: Evidence, involved: ReadonlySet<string>): Origin[] {
  const { flow } = last.version;
  return eventsOf(history, "change-planned").flatMap(({ event: { address, attributes = [] } }) =>
    involved.has(withoutKeys(address)) ? behindArguments(flow, flow.sites.declarationOf(address), attributes) : [],
  );
}

/** An output such as `enabled` is guessed to be on, as it is for every caller who wants the module's objects. */
export const isSwitchOfStandIn = ({ declaration, attribute }: Read, flow: Flow): boolean =>
  Boolean(
    declaration.site.guessed &&
      flow
        .usageOf(declaration)
        .fields.get(attribute ?? "")
        ?.hints.has("bool"),
  );

/** The guessed outputs among these origins, and behind the attributes of resources that they name. */
function guessedOutputsIn(flow: Flow, origins: Iterable<Origin>): Read[] {
  const reads = new Set(readsIn(origins));
  for (const { declaration, attribute } of reads) {
    if (declaration.site.guessed || attribute === undefined || attribute === "id") continue;
    const paths = flow.writes(declaration, attribute) ? [attribute] : [...flow.usageOf(declaration).fields.keys()];
    for (const read of readsIn(behindArguments(flow, declaration, paths))) reads.add(read);
  }
  return [...reads].filter((read) => read.declaration.site.guessed && !isSwitchOfStandIn(read, flow));
}

/** `involved` holds the blocks whose planned changes bear on the breach. */
export function behindStandIns(evidence: Evidence, involved: () => ReadonlySet<string>): string[] {
  const { flow, configuration } = evidence.last.version;
  if (!configuration.remarks?.some(isAboutMissingModule)) return [];
  const reads = guessedOutputsIn(flow, [...behindFailure(evidence), ...behindChanges(evidence, involved())]);
  return [...new Set(reads.map(({ declaration }) => declaration))].map((declaration) => {
    const names = reads.flatMap((read) => (read.declaration === declaration && read.attribute) || []);
    const source = withoutCredentials(declaration.site.caller?.call.source ?? "");
    const outputs = [...new Set(names)].sort().join(", ") || "outputs";
    return `the ${outputs} of ${declaration.address}, guessed since ${source} is not installed`;
  });
}
