import { withoutKeys } from "@tfsim/core/flow/site.js";
import { readsIn } from "@tfsim/core/flow/trace.js";
import { identical } from "@tfsim/core/values/equality.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { unmark, unmarkDeep } from "@tfsim/core/values/marks.js";
import { NULL } from "@tfsim/core/values/value.js";
import type { ChangePlanned, ValuePath } from "@tfsim/events/events.js";
import { deferringResources } from "@tfsim/sim/engine/graph/ancestry.js";
import type { ReadNode } from "@tfsim/sim/engine/graph/nodes.js";
import { placementOf } from "@tfsim/sim/engine/placement.js";
import { append } from "@tfsim/sim/engine/state-index.js";
import type { PlayedStep } from "../lifecycle/played-step.js";
import type { Replacement } from "./result.js";

const pathText = (path: ValuePath): string =>
  path.map((step, at) => (typeof step === "number" ? `[${step}]` : at === 0 ? step : `.${step}`)).join("");

/** Tells which change of a plan another follows from. */
class Causes {
  readonly #byBlock = new Map<string, ChangePlanned[]>();

  constructor(private readonly played: PlayedStep) {
    for (const change of played.outcome.plan?.changes ?? []) {
      if (change.after) append(this.#byBlock, withoutKeys(change.address), change);
    }
  }

  chainBehind(change: ChangePlanned): string[] {
    const chain = new Set([change]);
    for (const link of chain) {
      const cause = this.#causeOf(link);
      if (cause) chain.add(cause);
    }
    return [...chain].slice(1).map(({ address }) => address);
  }

  #causeOf(change: ChangePlanned): ChangePlanned | undefined {
    const { address, action, reason, replacePaths, attributes = [] } = change;
    const { flow, configuration } = this.played.version;
    const own = flow.sites.declarationOf(address);
    if (!own) return undefined;
    if (reason === "triggered") {
      const blocks = own.resource.replaceTriggeredBy.map(({ resource }) => own.site.prefix + resource);
      return this.#likeliest(
        change,
        blocks.flatMap((block) => this.#byBlock.get(block) ?? []),
      );
    }
    if (action === "read") {
      const node = configuration.graph?.resources.get(own.address);
      const blocks = node ? deferringResources(node as ReadNode).map(({ block }) => block) : [];
      return this.#likeliest(
        change,
        blocks.flatMap((block) => this.#byBlock.get(block) ?? []),
      );
    }
    const names = replacePaths?.flat() ?? attributes;
    const reads = flow.arguments.flatMap(({ declaration, name, trace }) =>
      declaration === own && names.includes(name) ? readsIn(trace.origins) : [],
    );
    const changed = reads.flatMap(({ declaration, attribute }) =>
      (this.#byBlock.get(declaration.address) ?? []).filter(
        ({ before, after }) =>
          attribute === undefined ||
          !before ||
          !identical(before.get(attribute) ?? NULL, after?.get(attribute) ?? NULL),
      ),
    );
    return this.#likeliest(change, changed);
  }

  /** Among the instances of a block: the one whose id this one held, or else the nearest by address. */
  #likeliest({ address, before }: ChangePlanned, candidates: readonly ChangePlanned[]): ChangePlanned | undefined {
    if (candidates.length < 2) return candidates[0];
    const held = before ? toJsonText(unmarkDeep(before)) : "";
    const { prefix, key } = placementOf(address);
    const near = candidates.filter((it) => placementOf(it.address).prefix === prefix);
    return (
      candidates.find((it) => held.includes(JSON.stringify(String(unmark(it.before?.get("id") ?? "\0"))))) ??
      near.find((it) => placementOf(it.address).key === key) ??
      near[0] ??
      candidates[0]
    );
  }
}

export function replacementsIn(played: PlayedStep): Replacement[] {
  const causes = new Causes(played);
  return (played.outcome.plan?.changes ?? []).flatMap((change) => {
    const { address, reason, replacePaths, attributes = [] } = change;
    if (!reason) return [];
    return {
      address,
      reason,
      attributes: replacePaths?.map(pathText) ?? attributes,
      chain: causes.chainBehind(change),
    };
  });
}
