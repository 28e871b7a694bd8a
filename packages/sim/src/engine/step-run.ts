import { type Diagnostic, diagnose, identityOf, positionOf } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Label } from "@tfsim/core/labels.js";
import { EMPTY_OBJECT } from "@tfsim/core/values/build.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { Fault, Operation } from "@tfsim/events/events.js";
import type { Plan } from "@tfsim/events/plan.js";
import { Secrets } from "@tfsim/events/secrets.js";
import {
  type ObjectId,
  type ProviderAddress,
  type StepError,
  shownAddress,
  type TrackedObject,
} from "@tfsim/events/world.js";
import type { Refusal, Request } from "@tfsim/providers/provider.js";
import type { Configuration } from "./configuration.js";
import type { Focus } from "./focus.js";
import { type BranchListener, StepHost } from "./host.js";
import type { Journal } from "./journal.js";
import type { Failure, RootScope } from "./outcome.js";
import type { Overrides } from "./overrides.js";
import { placementOf } from "./placement.js";
import { type Rules, rulesFor } from "./rules.js";
import type { CommandStep, Values } from "./step.js";

export interface RunSettings {
  /** Decides ids, random values and the order of ready operations. The default is 0. */
  readonly seed?: number | undefined;
  /** Told which way each conditional expression went. */
  readonly onBranch?: BranchListener | undefined;
  /** As in `Host`. */
  readonly isSearching?: boolean | undefined;
  readonly overrides?: Overrides | undefined;
  readonly focus?: Focus | undefined;
  /** Shows what a plan would do, were it not for `prevent_destroy`. */
  readonly ignoresPreventDestroy?: boolean | undefined;
  /** Gives each outcome a `scope`, which keeps all that its step evaluated in memory. */
  readonly keepsScope?: boolean | undefined;
}

/** Where an error about an object is reported: its address, and its block if it still has one. */
export interface FailureSite {
  readonly address?: string | undefined;
  readonly range?: Diagnostic["range"];
  readonly deposed?: boolean;
}

export function stepError({ origin, diagnostic, recordedAt }: Omit<Failure, "cause">, secrets?: Secrets): StepError {
  const { code, summary, detail, range } = diagnostic;
  const place = range ? { file: range.file.name, line: positionOf(range).line } : recordedAt;
  return { code, summary, detail: secrets?.conceal(detail) ?? detail, origin, ...place };
}

const REFUSALS: Readonly<Record<Refusal["kind"], Label>> = {
  exists: "object-already-exists",
  "in-use": "object-is-still-in-use",
  "not-found": "object-not-found",
  forbidden: "operation-is-not-allowed",
  "not-configured": "provider-is-not-configured",
  invalid: "provider-rejected-the-settings",
  "mock-misfit": "failed-to-compute-attribute",
  "mock-import": "invalid-import-request",
  "mock-unsteady": "provider-produced-inconsistent-final-plan",
};

const settingsKey = ({ module, source, alias }: ProviderAddress): string =>
  module || alias ? `${module} ${source} ${alias}` : source;

/** What all the phases of one step share. */
export class StepRun {
  readonly rules: Rules;
  readonly host: StepHost;
  readonly seed: number;
  readonly overrides: Overrides | undefined;
  readonly focus: Focus | undefined;
  readonly ignoresPreventDestroy: boolean;
  readonly failures: Failure[] = [];
  readonly warnings: Failure[] = [];
  readonly undecided: Failure[] = [];
  /** The refusals that a provider waited briefly on, each with whether the cloud would now give way. */
  readonly briefWaits = new Map<Refusal, () => boolean>();
  /** The root module in the latest pass over the graph, even one that failed. */
  scope: RootScope | undefined;
  /** Set once planning has succeeded. */
  plan: Plan | undefined;
  readonly #settings = new Map<string, Mapping>();
  readonly #faults = new Map<string, Fault>();
  readonly #hit = new Set<Fault>();
  readonly #reported = new Set<string>();
  #published = 0;

  constructor(
    readonly configuration: Configuration,
    readonly step: Omit<CommandStep, "do">,
    readonly vars: Values,
    readonly journal: Journal,
    { seed = 0, onBranch, isSearching, overrides, focus, ignoresPreventDestroy = false }: RunSettings,
  ) {
    this.rules = rulesFor(configuration.rules, step.caller);
    this.host = new StepHost({ ...configuration, rules: this.rules }, seed, journal.world.steps, onBranch, isSearching);
    this.seed = seed;
    this.overrides = overrides;
    this.focus = focus;
    this.ignoresPreventDestroy = ignoresPreventDestroy;
    for (const fault of step.faults?.toReversed() ?? []) {
      this.#faults.set(`${fault.on} ${placementOf(fault.address).text}`, fault);
    }
  }

  faultOn(operation: Operation, address: string): Fault | undefined {
    const fault = this.#faults.size === 0 ? undefined : this.#faults.get(`${operation} ${address}`);
    if (fault) this.#hit.add(fault);
    return fault;
  }

  /** The faults that no operation has met. */
  idleFaults(): Fault[] {
    return [...this.#faults.values()].filter((fault) => !this.#hit.has(fault)).reverse();
  }

  noteSettings(provider: ProviderAddress, settings: Mapping): void {
    this.#settings.set(settingsKey(provider), settings);
  }

  /** For an object in the state, whose block may have gone. */
  requestAbout({ object, provider }: TrackedObject): Request {
    return this.request(object, this.#settings.get(settingsKey(provider)) ?? EMPTY_OBJECT);
  }

  /** `address` is that of an instance to be created or read. */
  request(object: ObjectId, settings: Mapping, address?: string): Request {
    const { journal, seed, host, rules } = this;
    const { cloud } = journal.world;
    const isWaived = address !== undefined && this.isWaived(address);
    return { cloud, object, seed, time: host.time, settings, isEstablished: rules.skipsImports, isWaived };
  }

  isWaived(address: string): boolean {
    return this.rules.waived?.includes(withoutKeys(address)) === true;
  }

  /** Always false, so that what failed can return it. The same error in many instances of a block is kept once. */
  fail(failure: Failure, asWarning = false): false {
    const identity = `${asWarning} ${this.rules.reportsEachInstance && failure.address} ${identityOf(failure.diagnostic)}`;
    if (!this.#reported.has(identity)) (asWarning ? this.warnings : this.failures).push(failure);
    this.#reported.add(identity);
    return false;
  }

  refused(refusal: Refusal, { address, range, deposed }: FailureSite, asWarning = false): false {
    const detail = address === undefined ? refusal.detail : `${shownAddress({ address, deposed })}: ${refusal.detail}`;
    const diagnostic = diagnose(REFUSALS[refusal.kind], detail, range);
    return this.fail({ cause: "refused", origin: "provider", diagnostic, address, refusal }, asWarning);
  }

  injected(operation: Operation, site: FailureSite & { readonly address: string }): false {
    const { address, range } = site;
    const diagnostic = diagnose("injected-fault", `${shownAddress(site)}: the ${operation} was made to fail.`, range);
    const origin = operation === "provision" ? "provisioner" : "provider";
    return this.fail({ cause: "injected", origin, diagnostic, address });
  }

  /** For the text of an error, since a reader of the log could not hide a secret that only a dropped plan saw. */
  secrets(): Secrets {
    const secrets = new Secrets();
    secrets.addState(this.journal.world.state);
    for (const value of this.scope?.markedValues() ?? []) secrets.addValue(value);
    return secrets;
  }

  /** Emits the failures that have no event yet. They wait for this, since a failed plan's own events are dropped. */
  publishFailures(): void {
    let secrets: Secrets | undefined;
    while (this.#published < this.failures.length) {
      const failure = this.failures[this.#published++] as Failure;
      const { address } = failure;
      if (failure.cause !== "injected") secrets ??= this.secrets();
      this.journal.emit({ type: "error-raised", error: stepError(failure, secrets), ...(address && { address }) });
    }
  }
}
