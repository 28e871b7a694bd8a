import type { Event, Recorded } from "@tfsim/events/events.js";
import { EMPTY_WORLD, type World } from "@tfsim/events/world.js";
import { type Observable, Subject } from "rxjs";
import { runCommand } from "./command.js";
import type { Configuration } from "./configuration.js";
import { drift } from "./drift.js";
import { Interruption, Journal } from "./journal.js";
import { setStateAside } from "./new-state.js";
import type { Outcome } from "./outcome.js";
import type { Step, Values } from "./step.js";
import { type RunSettings, StepRun } from "./step-run.js";
import { stepStarted } from "./step-started.js";
import { warningsOf } from "./warnings.js";

export interface EngineOptions extends RunSettings {
  /** Where to start. The default is an empty state and an empty cloud. */
  readonly world?: World | undefined;
}

/** A state and a cloud, taken through a lifecycle one step at a time. */
export class Engine {
  readonly #settings: RunSettings;
  readonly #subject = new Subject<Recorded>();
  #world: World;
  #vars: Values = {};
  #position = 0;

  constructor({ world = EMPTY_WORLD, ...settings }: EngineOptions = {}) {
    this.#world = world;
    this.#settings = settings;
  }

  get world(): World {
    return this.#world;
  }

  /** Every event from now on, as it happens. */
  get events(): Observable<Recorded> {
    return this.#subject.asObservable();
  }

  /** An engine that goes on from here by itself, at no cost. It has no subscribers yet. */
  fork(settings: EngineOptions = {}): Engine {
    const fork = new Engine({ world: this.#world, ...this.#settings, ...settings });
    fork.#vars = this.#vars;
    fork.#position = this.#position;
    return fork;
  }

  /** Runs one step. Its `vars` stay in force until another step gives some. A failed step does not throw. */
  step(configuration: Configuration, step: Step): Outcome {
    const before = this.#world;
    const journal = this.#journal();
    const command = step.do === "drift" ? undefined : step;
    this.#vars = step.vars ?? this.#vars;
    // A drift that does not fit its type throws, and subscribers must not be left with a step that never ends.
    if (!command) journal.beginDraft();
    journal.emit(stepStarted(configuration, step, this.#vars));
    if (command?.newState) setStateAside(journal);
    const run = new StepRun(configuration, command ?? {}, this.#vars, journal, this.#settings);
    let interrupted = command?.interruptAfter === 0;
    try {
      journal.interruptAfter(command?.interruptAfter ?? Number.POSITIVE_INFINITY);
      if (step.do === "drift") {
        drift(run, step);
        journal.keepDraft();
      } else if (!interrupted) runCommand(run, step.do);
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      interrupted = true;
    }
    journal.interruptAfter(Number.POSITIVE_INFINITY);
    run.publishFailures();
    const { failures, warnings, undecided, scope, plan } = run;
    const outputs = plan?.outputs ?? [];
    const ok = failures.length === 0 && !interrupted;
    const warned = warningsOf(step, run, before, ok);
    this.#finish(journal, {
      type: "step-finished",
      ok,
      ...(interrupted && { interrupted }),
      ...(outputs.length > 0 && { plannedOutputs: outputs }),
      ...(warned.length > 0 && { warnings: warned }),
    });
    const { events, world } = journal;
    return {
      ok,
      interrupted,
      failures,
      warnings,
      undecided,
      plan,
      events,
      before,
      world,
      markedValues: ((!ok || this.#settings.keepsScope) && scope?.markedValues()) || [],
      scope: this.#settings.keepsScope ? scope : undefined,
    };
  }

  /** Takes in a state that was made elsewhere, as one step of these events. */
  adopt(events: Iterable<Event>): readonly Recorded[] {
    const journal = this.#journal();
    journal.emit({ type: "step-started", action: "adopt" });
    for (const event of events) journal.emit(event);
    this.#finish(journal, { type: "step-finished", ok: true });
    return journal.events;
  }

  #journal(): Journal {
    return new Journal(this.#world, this.#position, (recorded) => this.#subject.next(recorded));
  }

  #finish(journal: Journal, event: Event): void {
    journal.emit(event);
    this.#world = journal.world;
    this.#position += journal.events.length;
  }
}
