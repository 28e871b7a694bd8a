import { sourceWithoutHost } from "@tfsim/core/config/provider-names.js";
import type { JsonDocument, JsonPath } from "@tfsim/core/files/json.js";
import { checked } from "@tfsim/core/files/json-shape.js";
import { object, tuple } from "@tfsim/core/values/build.js";
import { fromPlain, isObject } from "@tfsim/core/values/json.js";
import { unmark } from "@tfsim/core/values/marks.js";
import { Mapping, UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import type { ChangeAction, ValuePath } from "@tfsim/events/events.js";
import { markedAt } from "@tfsim/events/state-file/sensitive-paths.js";
import * as z from "zod/mini";
import { pathsInMask, stateShownIn } from "./shown-state.js";
import { type StoredInstance, type StoredState, storedAddress } from "./stored-state.js";

const anything = z.optional(z.unknown());

const resourceChange = z.object({
  address: z.string(),
  previous_address: z.optional(z.string()),
  mode: z.string(),
  type: z.string(),
  provider_name: z.string(),
  deposed: z.optional(z.string()),
  action_reason: z.optional(z.string()),
  change: z.object({
    actions: z.array(z.string()),
    before: z.nullish(z.object({})),
    after: z.nullish(z.object({})),
    after_unknown: anything,
    before_sensitive: anything,
    after_sensitive: anything,
    replace_paths: z.nullish(z.array(z.array(z.unknown()))),
    importing: anything,
  }),
});

const plan = z.object({
  variables: z.nullish(z.record(z.string(), z.object({ value: anything }))),
  resource_changes: z.nullish(z.array(resourceChange)),
  resource_drift: z.nullish(z.array(resourceChange)),
  complete: z.optional(z.boolean()),
  errored: z.optional(z.boolean()),
});

type ResourceChange = z.infer<typeof resourceChange>;

const ACTIONS: ReadonlyMap<string, ChangeAction | "no-op"> = new Map([
  ...(["no-op", "create", "update", "delete", "read", "forget"] as const).map((action) => [action, action] as const),
  ["delete,create", "replace"],
  ["create,delete", "replace-create-first"],
] as const);

/** What a plan does to one managed object. */
export interface SavedChange {
  readonly address: string;
  readonly action: ChangeAction | "no-op";
  readonly isDeposed: boolean;
  /** Terraform's word for why, such as `replace_by_request`. */
  readonly reason: string | undefined;
  /** Data with no types, with its unknown and sensitive parts. Nothing for an object that goes. */
  readonly after: Mapping | undefined;
  readonly replacePaths: readonly ValuePath[];
  /** Where the file has it. */
  readonly path: JsonPath;
}

export interface SavedPlan {
  /** The state once it was refreshed, with each object where it was before the plan's moves and imports. */
  readonly state: StoredState;
  /** Those of the root module, defaults included. Ephemeral ones are never saved. */
  readonly variables: ReadonlyMap<string, Value>;
  readonly changes: readonly SavedChange[];
  /** The addresses that it lists, with those of the data sources that it leaves for the apply to read. */
  readonly addresses: readonly string[];
  /** Whether it covers the whole configuration. Only newer versions of Terraform say. */
  readonly isComplete: boolean | undefined;
  readonly hasFailed: boolean;
}

function withUnknowns(json: unknown, mask: unknown): Value {
  if (mask === true) return UNKNOWN;
  if (Array.isArray(json) && Array.isArray(mask)) return tuple(json.map((item, at) => withUnknowns(item, mask[at])));
  if (!isObject(json) || !isObject(mask)) return fromPlain(json);
  const [known, masks] = [new Map(Object.entries(json)), new Map(Object.entries(mask))];
  const keys = new Set([...known.keys(), ...masks.keys()]);
  return object([...keys].map((key) => [key, withUnknowns(known.get(key), masks.get(key))] as const));
}

function afterOf({ after, after_unknown: unknown, after_sensitive: sensitive }: ResourceChange["change"]) {
  const paths = pathsInMask(sensitive).filter((path) => path.length > 0);
  const value = unmark(paths.reduce(markedAt, withUnknowns(after, unknown)));
  return value instanceof Mapping ? value : undefined;
}

/** A step into a set is the element itself, and the path is taken to end before it. */
function valuePath(steps: readonly unknown[]): ValuePath {
  const end = steps.findIndex((step) => typeof step !== "string" && typeof step !== "number");
  return steps.slice(0, end < 0 ? undefined : end) as ValuePath;
}

function savedChange(document: JsonDocument, entry: ResourceChange, path: JsonPath): SavedChange {
  const { actions, replace_paths: paths } = entry.change;
  const action = ACTIONS.get(actions.join());
  if (!action) throw document.errorAt(path, `tfsim cannot simulate the action ${JSON.stringify(actions.join(", "))}`);
  return {
    address: storedAddress(document, path, entry.address),
    action,
    isDeposed: entry.deposed !== undefined,
    reason: entry.action_reason,
    after: afterOf(entry.change),
    replacePaths: (paths ?? []).map(valuePath).filter(({ length }) => length > 0),
    path,
  };
}

type Entry = readonly [ResourceChange, JsonPath];

const managedAmong = (listed: readonly ResourceChange[] | null | undefined, key: string): Entry[] =>
  (listed ?? []).flatMap((entry, index): Entry[] => (entry.mode === "managed" ? [[entry, [key, index]]] : []));

/** The prior state has the moves and imports done already, and lacks the objects that the refresh found `gone`. */
function beforeThePlan(state: StoredState, entries: readonly Entry[], gone: readonly Entry[]): StoredState {
  const { document } = state;
  const slotOf = ({ address, deposed }: Pick<StoredInstance, "address" | "deposed">): string => `${address} ${deposed}`;
  const instances = new Map(state.instances.map((instance) => [slotOf(instance), instance]));
  for (const [at, [{ change, deposed, ...entry }, path]] of [...gone, ...entries].entries()) {
    const address = storedAddress(document, path, entry.address);
    const stored = instances.get(slotOf({ address, deposed }));
    const attributes = stored?.attributes ?? change.before;
    if (!attributes) continue;
    instances.set(slotOf({ address, deposed }), {
      mode: "managed",
      type: entry.type,
      provider: sourceWithoutHost(entry.provider_name),
      attributes,
      deposed,
      dependencies: [],
      createBeforeDestroy: undefined,
      isMissing: at < gone.length,
      path,
      ...stored,
      address: storedAddress(document, path, entry.previous_address ?? address),
      sensitive: [...(stored?.sensitive ?? []), ...pathsInMask(change.before_sensitive)],
      isTainted: stored?.isTainted || entry.action_reason === "replace_because_tainted",
      isImported: Boolean(change.importing),
    });
  }
  return { ...state, instances: [...instances.values()] };
}

/** Throws an `InputError` with the line of whatever is wrong. */
export function savedPlanIn(document: JsonDocument): SavedPlan {
  const {
    variables,
    resource_changes: listed,
    resource_drift: drift,
    complete,
    errored = false,
  } = checked(document, plan);
  const entries = managedAmong(listed, "resource_changes");
  const gone = managedAmong(drift, "resource_drift").filter(([{ change }]) => change.actions.join() === "delete");
  return {
    state: beforeThePlan(stateShownIn(document, ["prior_state"]), entries, gone),
    variables: new Map(Object.entries(variables ?? {}).map(([name, { value }]) => [name, fromPlain(value)])),
    changes: entries.map(([entry, path]) => savedChange(document, entry, path)),
    addresses: [
      ...new Set(listed?.map(({ address }, at) => storedAddress(document, ["resource_changes", at], address))),
    ],
    isComplete: complete,
    hasFailed: errored,
  };
}
