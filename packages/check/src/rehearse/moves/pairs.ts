import { cached, memoized } from "@tfsim/core/cached.js";
import { textOf } from "@tfsim/core/diagnostics.js";
import type { Declaration } from "@tfsim/core/flow/site.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { toJsonText, toPlain } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Value } from "@tfsim/core/values/value.js";
import type { ChangePlanned } from "@tfsim/events/events.js";
import { placementOf } from "@tfsim/sim/engine/placement.js";
import { append } from "@tfsim/sim/engine/state-index.js";
import { isOff } from "../../inputs/data.js";
import type { ModuleVersion } from "../../lifecycle/version.js";
import { isNaming } from "../../properties/naming.js";
import type { MovedBlock } from "../result.js";

/** An instance that is deleted, and one that is created and may be the same. */
export interface Pair extends MovedBlock {
  /** Enough of their settings agree to take them for one, though a move would leave an update. */
  readonly isClose: boolean;
}

type Setting = readonly [name: string, text: string];

interface Match extends Pair {
  /** The lower the better, compared in turn. */
  readonly distance: readonly number[];
}

/** Providers and states differ in whether they keep what is not set as null, as empty or as zero. */
const textOfSetting = (value: Value | undefined): string =>
  value === undefined || isOff(toPlain(unmarkDeep(value))) ? "" : toJsonText(unmarkDeep(value));

const provisionersOf = cached((declaration: Declaration): string =>
  declaration.resource.provisioners
    .flatMap((provisioner) => [...provisioner.arguments.values()].map(({ value }) => textOf(value.range)))
    .join("\n"),
);

/** How many parts of the address change, not counting the keys of `count` that become keys of `for_each`. */
function addressDistance(from: string, to: string): number {
  const [old, fresh] = [placementOf(from), placementOf(to)];
  const parts = [
    old.address.resource.name !== fresh.address.resource.name,
    old.modulePath !== fresh.modulePath,
    old.prefix !== fresh.prefix,
    String(old.key) !== String(fresh.key),
  ];
  return parts.filter(Boolean).length;
}

const compare = (a: Match, b: Match, parts = a.distance.length): number =>
  a.distance.slice(0, parts).reduce((result, part, at) => result || part - (b.distance[at] as number), 0);

/** Finds the pairs in the plans of one change. */
export class Pairing {
  readonly #written = cached((declaration: Declaration): string[] => {
    const schema = this.version.typeOf(declaration)?.schema;
    const names = [...(schema?.attributes.keys() ?? []), ...(schema?.blocks.keys() ?? [])];
    return names.filter((name) => this.version.flow.writes(declaration, name));
  });

  /** `version` is applied, and `earlier` made the state. */
  constructor(
    private readonly version: ModuleVersion,
    private readonly earlier: ModuleVersion | undefined,
  ) {}

  /**
   * The pairs that are beyond doubt, or else the likeliest. What a created instance takes from another is unknown until
   * that one is moved, so the plan with these moves in it may tell more.
   */
  pairsIn(changes: readonly ChangePlanned[], isRuledOut: (pair: MovedBlock) => boolean): Pair[] {
    const deleted = new Map<string, ChangePlanned[]>();
    const typeOf = (address: string): string => placementOf(address).address.resource.type;
    for (const change of changes) {
      if (change.action === "delete" && !change.deposed) append(deleted, typeOf(change.address), change);
    }
    const settingsOf = cached(
      ({ before }: ChangePlanned) => new Map(before?.entries().map(([name, value]) => [name, textOfSetting(value)])),
    );
    const indexes = cached((rivals: ChangePlanned[]) =>
      memoized((names) => {
        const index = new Map<string, ChangePlanned[]>();
        for (const rival of rivals)
          append(
            index,
            names
              .split(" ")
              .map((name) => settingsOf(rival).get(name))
              .join("\n"),
            rival,
          );
        return index;
      }),
    );
    const twinsOf = (rivals: ChangePlanned[], known: readonly Setting[]): ChangePlanned[] =>
      indexes(rivals)(known.map(([name]) => name).join(" ")).get(known.map(([, text]) => text).join("\n")) ?? [];
    const choices = changes.flatMap((created) => {
      const rivals = created.action === "create" ? deleted.get(typeOf(created.address)) : undefined;
      if (!rivals) return [];
      const { open, known, matchWith } = this.#matcher(created);
      // With a twin at hand, the others need no look, which keeps a block of thousands linear.
      const twins = open === 0 ? twinsOf(rivals, known) : [];
      const matches = (twins.length > 0 ? twins : rivals).flatMap(
        (rival) => matchWith(rival.address, settingsOf(rival)) ?? [],
      );
      const [best, second] = matches.sort(compare).filter((match) => !isRuledOut(match));
      if (!best) return [];
      const isSure = open === 0 ? best.distance[0] === 0 : !second || compare(best, second, 1) < 0;
      return { matches: matches.filter((it) => compare(it, best, 1) === 0 && !isRuledOut(it)), best, open, isSure };
    });
    const fewestOpen = Math.min(...choices.map(({ open }) => open));
    const sure = choices.filter(({ isSure }) => isSure);
    const taken = new Set<string>();
    return (sure.length > 0 ? sure : choices.filter(({ open }) => open === fewestOpen))
      .sort((a, b) => compare(a.best, b.best) || a.open - b.open)
      .flatMap(({ matches }) => {
        const free = matches.find(({ from }) => !taken.has(from));
        if (free) taken.add(free.from);
        return free ?? [];
      });
  }

  #matcher({ address: to, after }: ChangePlanned): {
    readonly open: number;
    readonly known: readonly Setting[];
    matchWith(from: string, settings: ReadonlyMap<string, string>): Match | undefined;
  } {
    const declaration = this.version.flow.sites.declarationOf(to);
    const written = declaration ? this.#written(declaration) : [];
    const known = written.flatMap((name): Setting[] => {
      const value = after?.get(name);
      return value !== undefined && isWhollyKnown(value) ? [[name, textOfSetting(value)]] : [];
    });
    const { block, key } = placementOf(to);
    const isStateOnly = this.version.managedAt(to)?.stateOnly === true;
    const provisioners = declaration && provisionersOf(declaration);
    const names = known.filter(([name, text]) => text !== "" && isNaming(this.version, to, name));
    const matchWith = (from: string, settings: ReadonlyMap<string, string>): Match | undefined => {
      const old = placementOf(from);
      const differing = known.filter(([name, text]) => (settings.get(name) ?? "") !== text).length;
      const agreeing = known.filter(([name, text]) => text !== "" && settings.get(name) === text).length;
      // One key goes and another comes: the caller means another object, unless nothing else differs.
      const isOtherKey =
        old.block === block && typeof old.key === "string" && typeof key === "string" && old.key !== key;
      const hasItsName = names.length > 0 && names.every(([name, text]) => settings.get(name) === text);
      const isClose = hasItsName || (agreeing > differing && !isOtherKey);
      if (differing > 0 && !isClose) return undefined;
      // What exists only in state is there for its provisioners, which a move would keep from running.
      const maker = this.earlier?.flow.sites.declarations.get(old.block);
      const earlier = maker && provisionersOf(maker);
      const isSameWork =
        earlier === undefined ? !provisioners || old.block === block || agreeing > 0 : earlier === provisioners;
      if (isStateOnly && !isSameWork) return undefined;
      return { from, to, isClose, distance: [differing, addressDistance(from, to)] };
    };
    return { open: written.length - known.length, known, matchWith };
  }
}
