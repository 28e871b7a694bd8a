import { memoized } from "@tfsim/core/cached.js";
import { impliedType } from "@tfsim/core/eval/body/implied.js";
import { mapEntries } from "@tfsim/core/values/build.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import { hasDynamic } from "@tfsim/core/values/type.js";
import { type Mapping, NULL, Unknown, type Value } from "@tfsim/core/values/value.js";
import type { ObjectId, TrackedObject, World } from "@tfsim/events/world.js";
import { type Planned, Refusal } from "../provider.js";
import { Decision, isUnset, type RecordedChange } from "./decision.js";
import { decidedChange, decidedValue, isRenewed, type PlanQuestion, type Ruling, topOf } from "./ruling.js";
import { agreesWithRecord, isSameData, mayBeStoredAs } from "./same-data.js";

/** A real state, as it was taken in, and what a saved plan adds to it. */
export interface RealRecord {
  readonly start: World;
  /** Values of no fixed type came with their own. */
  readonly isTyped: boolean;
  /** The attributes of each object as the file has them, fitted to no schema. */
  readonly written: ReadonlyMap<ObjectId, Mapping>;
  /** By address. Nothing for an object that goes. */
  readonly changes: ReadonlyMap<string, RecordedChange | undefined>;
  /** The objects that the plan imports, by address. */
  readonly imports: ReadonlyMap<string, ObjectId>;
}

/** A simulation leaves the very value in place until something writes to the object. */
const heldIn = ({ cloud, state }: World, { object, address }: TrackedObject): Mapping | undefined =>
  (cloud.objects.get(object) ?? state.resources.get(address))?.value;

/** Stands in for the plan of a provider that refuses. */
function asWritten({ type, config, prior }: PlanQuestion): Planned {
  const value = mapEntries(config, (written, name) =>
    isUnset(type, config, name) ? (prior?.get(name) ?? written) : written,
  );
  return { value, replaces: [] };
}

/** What real providers stored and decided. It outranks what tfsim knows of them, wherever they were asked the same. */
export class Precedents {
  /** While this is set, the configuration that is planned is the one that the saved plan was made from. */
  isLearning = false;
  readonly #byAddress = new Map<string, Decision>();
  readonly #byObject = new Map<ObjectId, Decision>();
  /** By type, and then by attribute: whether a change replaces the object, where tfsim had it the other way. */
  readonly #corrections = memoized(() => new Map<string, boolean>());
  readonly #stored = new Map<ObjectId, Mapping>();

  constructor(private readonly record: RealRecord) {
    const { state, cloud } = record.start;
    for (const { object, value } of [...state.resources.values(), ...cloud.objects.values()])
      this.#stored.set(object, value);
  }

  importedAt(address: string): ObjectId | undefined {
    return this.record.imports.get(address);
  }

  /** Whether a real provider said what becomes of the object at this address. */
  decides(address: string): boolean {
    return this.record.changes.has(address);
  }

  /** `simulate` gives the plan of tfsim's own provider. */
  rule(question: PlanQuestion, simulate: () => Planned | Refusal): Ruling | Refusal {
    const { address, type, config, prior, world } = question;
    const tracked = prior && world.state.resources.get(address);
    const simulated = simulate();
    if (this.isLearning) this.#learn(question, tracked, simulated);
    const decision = (tracked && this.#byObject.get(tracked.object)) ?? this.#byAddress.get(address);
    const objection = type.validate(config);
    const names = objection?.paths.length ? objection.paths.map((path) => path.split(".")[0] ?? path) : config.keys;
    if (objection && !names.every((name) => decision?.isSame(type, config, name))) return objection;
    const isAsked = decision?.isAbout(type, config) === true;
    if (simulated instanceof Refusal && !(isAsked && decision?.wasRefused)) return simulated;
    const planned = simulated instanceof Refusal ? asWritten(question) : simulated;
    if (!prior || !tracked) {
      const creates = isAsked && (decision.change.action === "create" || decision.change.action === "replace");
      const value = creates ? decidedValue(question, decision, planned) : planned.value;
      return { ...planned, value, sensitive: decision?.change.after };
    }
    const settled = this.#settled(question, tracked, decision, planned);
    const isAsPlanSawIt = heldIn(world, tracked) === this.#stored.get(tracked.object);
    return isAsked && isAsPlanSawIt ? decidedChange({ ...question, prior }, decision, settled) : settled;
  }

  #learn(
    { address, type, name, config }: PlanQuestion,
    tracked: TrackedObject | undefined,
    own: Planned | Refusal,
  ): void {
    const change = this.record.changes.get(address);
    if (!change) return;
    const decision = this.#byAddress.get(address) ?? new Decision(change, config, type);
    this.#byAddress.set(address, decision);
    if (tracked) this.#byObject.set(tracked.object, decision);
    if (own instanceof Refusal) decision.wasRefused = true;
    if (!tracked || own instanceof Refusal) return;
    const forcing = change.replacePaths.map(topOf);
    const isEdited = (key: string): boolean =>
      !isSameData(tracked.value.get(key) ?? NULL, decision.after.get(key) ?? NULL);
    for (const key of forcing) if (!own.replaces.includes(key)) this.#corrections(name).set(key, true);
    for (const key of change.action === "update" ? own.replaces : [])
      if (isEdited(key)) this.#corrections(name).set(key, false);
  }

  /** tfsim's own plan, less the differences that the real provider is known, or taken, not to see. */
  #settled(question: PlanQuestion, tracked: TrackedObject, decision: Decision | undefined, planned: Planned): Ruling {
    const { type, name, config } = question;
    const prior = question.prior as Mapping;
    const sensitive = decision || type.guesses.schema ? tracked.value : undefined;
    if (planned.value === prior) return { ...planned, sensitive };
    const isSettled = (key: string, held: Value): boolean =>
      (decision?.isSame(type, config, key) &&
        isSameData(decision.knownFor(type).get(key) ?? new Unknown("dynamic"), held)) ||
      this.#differsOnlyInForm(question, tracked.object, key, planned.value.get(key) as Value);
    const differing = planned.value.keys.filter(
      (key) => !identical(prior.get(key) ?? NULL, planned.value.get(key) as Value),
    );
    const settled = new Set(differing.filter((key) => isSettled(key, prior.get(key) ?? NULL)));
    const edited = differing.filter((key) => !settled.has(key) && !isRenewed(question, planned.value, key));
    if (settled.size > 0 && edited.length === 0) return { value: prior, replaces: [], sensitive };
    // What the provider computes may follow from what is edited.
    const isComputed = (key: string): boolean =>
      isUnset(type, config, key) &&
      type.schema.attributes.get(key)?.computed === true &&
      this.record.written.get(tracked.object)?.get(key) !== undefined;
    const value = mapEntries(planned.value, (own, key) =>
      settled.has(key) && !isComputed(key) ? (prior.get(key) ?? own) : own,
    );
    const forces = (key: string): boolean => this.#corrections(name).get(key) ?? planned.replaces.includes(key);
    const replaces = [...new Set([...planned.replaces, ...edited])].filter((key) => !settled.has(key) && forces(key));
    return { ...planned, value, replaces: replaces.sort(), sensitive };
  }

  /**
   * Whether tfsim's plan differs from a value that is still as the real state had it only because types are not known,
   * or because another version of the provider wrote it.
   */
  #differsOnlyInForm({ type, config, prior }: PlanQuestion, object: ObjectId, key: string, own: Value): boolean {
    const [stored, recorded] = [this.#stored.get(object), this.record.written.get(object)];
    const [written = NULL, held = NULL] = [config.get(key), prior?.get(key)];
    if (!stored || !recorded || !isWhollyKnown(written)) return false;
    if (!isSameData(type.upgrade(unmarkDeep(stored) as Mapping).get(key) ?? NULL, held)) return false;
    if (!hasDynamic(impliedType(type.schema).attributes.get(key) ?? "string"))
      return mayBeStoredAs(written, recorded.get(key) ?? NULL) && agreesWithRecord(own, recorded.get(key));
    if (type.guesses.schema) return isUnset(type, config, key) || mayBeStoredAs(written, held);
    return !this.record.isTyped && isSameData(written, held);
  }
}
