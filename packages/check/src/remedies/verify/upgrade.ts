// Whether inputs that worked give the same objects after an edit, from an empty state and on a running stack.
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { NULL, type Value } from "@tfsim/core/values/value.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import type { Inputs } from "../../inputs/data.js";
import { applyMove } from "../../lifecycle/move.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import { worthOf } from "../../properties/worth.js";
import { Player } from "../../search/player.js";
import type { Setup } from "../../search/setup.js";
import type { Watcher } from "../../search/trial.js";
import type { Candidate } from "../candidates/candidate.js";

type Declared = Required<Pick<Candidate, "alters" | "replaces">>;

const idOf = (address: string): string => withoutKeys(address).replace(/^(?:module\.[^.]+\.)*/, "");

const differ = (one: Value = NULL, other: Value = NULL): boolean =>
  isWhollyKnown(one) && isWhollyKnown(other) && toJsonText(unmarkDeep(one)) !== toJsonText(unmarkDeep(other));

/** Those of managed objects, in the blocks that this version has. */
const changesIn = ({ outcome }: PlayedStep, { version }: PlayedStep): ChangePlanned[] =>
  (outcome.plan?.changes ?? []).filter(
    ({ action, address }) => action !== "read" && action !== "move" && version.flow.sites.declarationOf(address),
  );

function plansAgree(old: PlayedStep, fresh: PlayedStep, { alters, replaces }: Declared): boolean {
  const [before, after] = [changesIn(old, old), changesIn(fresh, old)];
  const byAddress = new Map(after.map((change) => [change.address, change.after]));
  const isKept = ({ address, after: was }: ChangePlanned): boolean => {
    const now = byAddress.get(address);
    if (!now) return replaces.includes(idOf(address));
    return now
      .entries()
      .every(([name, value]) => alters.includes(`${idOf(address)}.${name}`) || !differ(was?.get(name), value));
  };
  return before.length === after.length && before.every(isKept);
}

/** Compares a module with an edit of it. */
export class EditComparison {
  readonly #player: Player;

  constructor(before: Setup, after: Setup, watcher: Watcher) {
    const versions = { previous: before.versions.current, current: after.versions.current };
    this.#player = new Player({ ...after, versions, adopted: undefined, properties: [] }, watcher);
  }

  /** The blocks whose objects an upgrade replaces. Nothing if the edit changes more than it declares. */
  replacedWith(inputs: Inputs, declared: Declared): string[] | undefined {
    const running = this.#player.fromEmpty(applyMove(inputs, 0, "previous"));
    const old = running.last as PlayedStep;
    if (old.ending !== "succeeded") return [];
    const apply = applyMove(inputs, 0);
    const fresh = this.#player.fromEmpty(apply).last as PlayedStep;
    if (fresh.ending !== "succeeded" || !plansAgree(old, fresh, declared)) return undefined;

    const { history, last } = running.after(apply);
    const upgrade = last as PlayedStep;
    if (upgrade.ending !== "succeeded") return undefined;
    const changes = changesIn(upgrade, old);
    const { state } = old.outcome.world;
    const outputs = (upgrade.outcome.plan?.outputs ?? []).filter(({ name }) =>
      differ(state.outputs.get(name)?.value, upgrade.outcome.world.state.outputs.get(name)?.value),
    );
    if (changes.length + outputs.length === 0) return [];

    // What the module would have changed in its next apply anyway is not the edit's doing.
    const anyway = running.after({ step: { do: "plan", schedule: 0 }, version: "previous" }).last?.outcome.plan;
    const isUsual = ({ address, action }: ChangePlanned): boolean =>
      anyway?.changes.some((it) => it.address === address && it.action === action) ?? false;
    const renewed = changes.flatMap(({ address }) =>
      declared.replaces.includes(idOf(address)) ? withoutKeys(address) : [],
    );
    const isDeclared = ({ address, action, attributes = [] }: ChangePlanned): boolean => {
      const tracked = state.resources.get(address);
      if (action !== "update" && tracked && worthOf("holds_data", tracked, upgrade, history)) return false;
      if ([withoutKeys(address), ...(tracked?.dependencies ?? [])].some((block) => renewed.includes(block)))
        return true;
      return action === "update" && attributes.every((name) => declared.alters.includes(`${idOf(address)}.${name}`));
    };
    const isFollowing = ({ name }: { readonly name: string }): boolean =>
      anyway?.outputs.some((it) => it.name === name) ||
      (state.outputs.get(name)?.sources ?? []).some(({ address }) =>
        changes.some((it) => it.address === address && it.action !== "delete"),
      );
    if (!changes.every((change) => isUsual(change) || isDeclared(change)) || !outputs.every(isFollowing))
      return undefined;
    return changes.flatMap(({ action, address }) =>
      action === "update" || action === "create" ? [] : withoutKeys(address),
    );
  }
}
