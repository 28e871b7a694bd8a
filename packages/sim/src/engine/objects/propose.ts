import { identical } from "@tfsim/core/values/equality.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { type ManagedType, type Planned, Refusal } from "@tfsim/providers/provider.js";
import type { Ruling } from "@tfsim/providers/recorded/ruling.js";
import type { ManagedNode } from "../graph/nodes.js";
import type { Instance } from "../walk/instance.js";
import { settingsFor } from "../walk/providers.js";
import type { Walk } from "../walk/walk.js";
import { ignoringChanges } from "./ignore-changes.js";
import { marked, withMarksOf } from "./marks.js";

/** What a provider would make of a configuration. */
export interface Proposal extends Ruling {
  /** `value` with its marks. It is the very prior object when nothing changes, marks included. */
  readonly shown: Mapping;
  /** Whether the provider has anything to do. */
  readonly changes: boolean;
}

export function typeOfInstance({ run }: Walk, { node, placement }: Instance<ManagedNode>): ManagedType {
  return run.overrides?.managed(placement.address, node.provider.address, node.type) ?? node.type;
}

/** Plans a create (with no `prior`) or an update. Nothing when the provider refuses. */
export function propose(
  walk: Walk,
  instance: Instance<ManagedNode>,
  config: Mapping,
  prior?: Mapping,
): Proposal | undefined {
  const { node } = instance;
  const type = typeOfInstance(walk, instance);
  const bare = prior && (unmarkDeep(prior) as Mapping);
  const wanted = unmarkDeep(config) as Mapping;
  const asked = bare ? ignoringChanges(wanted, bare, node.resource, type.schema) : wanted;
  const { world } = walk.run.journal;
  const isWaived = walk.run.isWaived(instance.address);
  // Without a cloud, no guard is asked.
  const cloud = isWaived && !prior ? undefined : world.cloud;
  const simulate = (): Planned | Refusal => type.plan(bare, asked, settingsFor(walk, node), cloud);
  const planned: Ruling | Refusal =
    walk.run.configuration.precedents?.rule(
      { address: instance.address, type, name: node.resource.type, config: wanted, prior: bare, world },
      simulate,
    ) ??
    (isWaived ? undefined : type.validate(wanted)) ??
    simulate();
  if (planned instanceof Refusal) return void walk.run.refused(planned, instance);
  const { value, replaces, replacePaths, nulled, sensitive } = planned;
  const changes = value !== bare;
  const shown = withMarksOf(marked(value, config, type.schema), sensitive) as Mapping;
  const isKept = prior && !changes && (planned.isKept || identical(shown, prior));
  return { value, replaces, replacePaths, nulled, sensitive, changes, shown: isKept ? prior : shown };
}
