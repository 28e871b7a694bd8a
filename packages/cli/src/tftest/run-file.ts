import type { Input } from "@tfsim/core/config/inputs.js";
import type { Module } from "@tfsim/core/config/module.js";
import { BUILT_IN_SOURCE, formatProviderName, parseProviderName, sourceOf } from "@tfsim/core/config/provider-names.js";
import type { Diagnostic, SourceRange } from "@tfsim/core/diagnostics.js";
import { decodeBody } from "@tfsim/core/eval/body/decode.js";
import { referencesInBody } from "@tfsim/core/eval/body/references.js";
import { referencesIn } from "@tfsim/core/eval/references.js";
import type { Scope } from "@tfsim/core/eval/scope.js";
import { object } from "@tfsim/core/values/build.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { providerKey } from "@tfsim/sim/engine/graph/nodes.js";
import { StepHost } from "@tfsim/sim/engine/host.js";
import { assertionScope, judgeAssertions } from "./assertions.js";
import { judgeFailures } from "./expectations.js";
import { checkFile, checkRun } from "./file-checks.js";
import { FileScope } from "./file-scope.js";
import { type Noted, RunOverrides, StandInValues } from "./mocks/run-overrides.js";
import { passedProviders } from "./passed-providers.js";
import { asError, type FileResult, isError, type Remark, type RunResult, worstOf } from "./results.js";
import { namesIn, needsOfRun, performAll, type Task } from "./schedule.js";
import { States } from "./states.js";
import type { Suite } from "./suite.js";
import type { MockData, RunBlock, TestFile, TestProvider } from "./test-file.js";

interface PreparedRun {
  readonly run: RunBlock;
  /** The file's providers that it gets, by its module's names for them. */
  readonly passed: ReadonlyMap<string, TestProvider>;
  readonly remarks: readonly Remark[];
}

function outputsOf({ outputs }: Module, scope: Scope): Mapping {
  return object(Array.from(outputs, ([name, { range }]) => [name, scope.resolve({ kind: "output", name, range }, [])]));
}

class FileRunner {
  readonly #scope: FileScope;
  readonly #values: StandInValues;
  readonly #states = new States();
  readonly #providers = new Map<TestProvider, MockData | Mapping>();
  readonly #results = new Map<RunBlock, RunResult>();
  readonly #noted: Noted = { simulated: new Set(), inferred: new Set() };
  readonly #diagnostics: Diagnostic[] = [];

  constructor(
    private readonly suite: Suite,
    private readonly file: TestFile,
  ) {
    // The seed differs from the runs' own, so that the file's `uuid()` repeats none of the module's.
    const host = new StepHost(suite, 1, 0);
    host.applying = true;
    this.#scope = new FileScope(host, suite.inputsFor(file));
    this.#values = new StandInValues(host);
  }

  run(): FileResult {
    const { suite, file } = this;
    const prepared = file.runs.map((run) => this.#prepare(run));
    const mistaken = prepared.filter(({ remarks }) => remarks.some(isError));
    for (const { run, remarks } of mistaken) this.#results.set(run, { run, status: "error", remarks });
    if (mistaken.length === 0 && prepared.length > 0) {
      performAll([...this.#variableTasks(), ...this.#providerTasks(), ...this.#runTasks(prepared)], this.#diagnostics);
    }
    const teardowns = this.#states.tearDown(file.runs);
    const runs = file.runs.map((run): RunResult => this.#results.get(run) ?? { run, status: "pending", remarks: [] });
    const modules = [suite.root, ...file.runs.map((run) => suite.moduleOf(run))];
    const remarks = [...checkFile(file, modules), ...this.#diagnostics.map(asError)];
    const isBroken = remarks.some(isError) || teardowns.some((each) => each.remarks.length + each.left.length > 0);
    const status = worstOf([
      isBroken ? "error" : runs.length === 0 ? "pass" : "skip",
      ...runs.map((run) => run.status),
    ]);
    const simulated = [...this.#noted.simulated].filter((source) => source !== BUILT_IN_SOURCE).sort();
    const inferred = [...this.#noted.inferred].sort();
    const { secrets } = this.#states;
    for (const { value } of this.#scope.variables.values()) secrets.addValue(value);
    return { path: file.path, status, remarks, runs, teardowns, simulated, inferred, secrets };
  }

  #prepare(run: RunBlock): PreparedRun {
    const module = this.suite.moduleOf(run);
    const errors: Diagnostic[] = [];
    const passed = passedProviders(this.file, run, module, this.suite.root, errors);
    return { run, passed, remarks: [...checkRun(run, module), ...errors.map(asError)] };
  }

  /** A task whose errors are the file's own. */
  #fileTask(name: string, range: SourceRange, needs: readonly string[], action: (errors: Diagnostic[]) => void): Task {
    const perform = (): boolean => {
      const before = this.#diagnostics.length;
      action(this.#diagnostics);
      return this.#diagnostics.length === before;
    };
    return { name, range, needs, perform };
  }

  #variableTasks(): Task[] {
    const scope = this.#scope;
    return [
      ...Array.from(this.file.declared, ([name, variable]) =>
        this.#fileTask(`var.${name}`, variable.range, [], (errors) =>
          scope.variables.set(name, scope.declare(variable, errors)),
        ),
      ),
      ...Array.from(this.file.variables, ([name, { value, range }]) =>
        this.#fileTask(`var.${name}`, range, namesIn(referencesIn(value)), (errors) =>
          scope.variables.set(name, scope.evaluate(value, errors)),
        ),
      ),
    ];
  }

  #providerTasks(): Task[] {
    return Array.from(this.file.providers, ([written, block]) => {
      const { mock, body, range } = block;
      if (mock) {
        this.#providers.set(block, mock);
        return this.#fileTask(`provider.${written}`, range, [], (errors) =>
          this.#values.prepare(mock.defaults.values(), errors),
        );
      }
      const { schema } = this.suite.providerFor(block);
      return this.#fileTask(`provider.${written}`, range, namesIn(referencesInBody(body, schema)), (errors) =>
        this.#providers.set(block, decodeBody(body, schema, this.#scope, errors)),
      );
    });
  }

  #runTasks(prepared: readonly PreparedRun[]): Task[] {
    return prepared.map((each, position) => {
      const { run, passed, remarks } = each;
      const providers = Array.from(passed.values(), (provider) => `provider.${formatProviderName(provider)}`);
      return {
        name: `run.${run.name}`,
        range: run.range,
        needs: [...needsOfRun(run, this.file.runs.slice(0, position), this.suite.moduleOf(run)), ...providers],
        perform: () => {
          const result = this.#perform(each);
          this.#results.set(run, { ...result, remarks: [...remarks, ...result.remarks] });
          return result.status !== "error";
        },
        skip: () => this.#results.set(run, { run, status: "skip", remarks }),
      };
    });
  }

  #overridesFor({ run, passed }: PreparedRun, errors: Diagnostic[]): RunOverrides {
    const overrides = new Map([...this.file.overrides, ...run.overrides]);
    const providers = new Map<string, MockData | Mapping>();
    this.#values.prepare(overrides.values(), errors);
    for (const [written, block] of passed) {
      const key = providerKey(sourceOf(this.suite.moduleOf(run), written), parseProviderName(written).alias);
      providers.set(key, this.#providers.get(block) as MockData | Mapping);
      this.#values.prepare(block.mock?.overrides.values() ?? [], errors);
    }
    return new RunOverrides({ name: run.name, values: this.#values, overrides, providers }, this.#noted);
  }

  #perform(prepared: PreparedRun): RunResult {
    const { run, passed } = prepared;
    const base = this.suite.configurationFor(run, [...passed.keys()]);
    const errors = [...base.diagnostics];
    const overrides = this.#overridesFor(prepared, errors);
    const inputs = errors.length > 0 ? new Map<string, Input>() : this.#scope.inputsOf(run, base.module, errors);
    if (errors.length > 0) return { run, status: "error", remarks: errors.map(asError) };
    const outcome = this.#states.attempt({ run, configuration: { ...base, inputs }, overrides });
    const verdicts = [judgeFailures(run, base.module, outcome)];
    const { scope } = outcome;
    if (scope && verdicts[0]?.status !== "error") {
      verdicts.push(judgeAssertions(run.asserts, base, assertionScope(base.module, scope, this.#scope, inputs)));
      this.#scope.outputs.set(run.name, outputsOf(base.module, scope));
    }
    const status = worstOf(verdicts.map((verdict) => verdict.status));
    const remarks = verdicts.flatMap((verdict) => verdict.remarks);
    return { run, status, remarks, outcome };
  }
}

/** Runs a file's runs, each after what it waits for, and then destroys what they made. */
export function runFile(suite: Suite, file: TestFile): FileResult {
  return new FileRunner(suite, file).run();
}
