import type { InstanceKey } from "@tfsim/core/addresses.js";
import { resolveContext } from "@tfsim/core/config/context-references.js";
import type { Provisioner } from "@tfsim/core/config/module.js";
import { type Diagnostic, diagnose, type SourceRange, textOf } from "@tfsim/core/diagnostics.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import type { Scope } from "@tfsim/core/eval/scope.js";
import { ConversionError, convert } from "@tfsim/core/values/convert.js";
import { deepMarks, unmarkDeep } from "@tfsim/core/values/marks.js";
import { UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import type { RecordedProvisioner, TrackedObject } from "@tfsim/events/world.js";
import type { ModuleNode } from "../graph/nodes.js";
import type { Failure } from "../outcome.js";
import type { StepRun } from "../step-run.js";
import { RepeatedScope } from "../walk/instance.js";

/** A provisioner with its arguments evaluated, ready to start. */
export interface Prepared extends Omit<RecordedProvisioner, "error"> {
  readonly range?: SourceRange;
  /** Why it cannot start. */
  readonly errors: readonly Omit<Failure, "cause">[];
}

export function prepare(provisioner: Provisioner, scope: Scope): Prepared {
  const { type, range, onFailure } = provisioner;
  const diagnostics: Diagnostic[] = [];
  let command: Value | undefined;
  let sensitive = false;
  for (const { name, value: expression } of provisioner.arguments.values()) {
    const value = evaluate(expression, scope, diagnostics);
    sensitive ||= deepMarks(value) !== 0;
    if (name !== "command" || type !== "local-exec" || diagnostics.length > 0) continue;
    const text = convert(unmarkDeep(value), "string");
    if (!(text instanceof ConversionError)) command = text;
    else diagnostics.push(diagnose("incorrect-attribute-value-type", `command: ${text.message}.`, range));
  }
  for (const { value } of provisioner.connection.values()) evaluate(value, scope, diagnostics);
  const errors: Prepared["errors"][number][] = diagnostics.map((diagnostic) => ({ origin: "core", diagnostic }));
  const text = typeof command === "string" && command !== "" ? command : undefined;
  if (type === "local-exec" && text === undefined && errors.length === 0 && onFailure === "fail") {
    const diagnostic = diagnose("invalid-local-exec-provisioner-command", "The command is empty.", range);
    errors.push({ origin: "provisioner", diagnostic });
  }
  return { command: text, sensitive, continueOnFailure: onFailure === "continue", range, errors };
}

/** What a destroy provisioner sees. Its module may have no instance any more. */
export function destroyScope(run: StepRun, owner: ModuleNode, key: InstanceKey, self: Value, each?: Value): Scope {
  const { host } = run;
  const outer: Scope = {
    host,
    resolve(reference, diagnostics) {
      const asksForKey = reference.kind === "count" || (reference.kind === "each" && reference.name === "key");
      if (!asksForKey) return resolveContext(reference, owner.module, host, diagnostics);
      const { range } = reference;
      const detail = `This object has no ${textOf(range)}: it was made while its block was repeated in another way.`;
      diagnostics.push(diagnose("unknown-variable", detail, range));
      return UNKNOWN;
    },
  };
  const scope = new RepeatedScope(outer, key, each);
  scope.self = self;
  return scope;
}

/** Nothing is really run: a provisioner succeeds unless a fault says otherwise. False when it fails the step. */
export function provision(run: StepRun, target: TrackedObject, when: Provisioner["when"], prepared: Prepared): boolean {
  const { address, object } = target;
  const { command, sensitive, errors, range } = prepared;
  for (const error of errors) run.fail({ ...error, cause: "evaluation", address });
  if (errors.length > 0) return false;
  const fails = run.faultOn("provision", address) !== undefined;
  const details = { address, object, when, ...(command !== undefined && { command }), sensitive };
  run.journal.emit({ type: "operation-started", address, operation: "provision" });
  run.journal.emit({ type: fails ? "provisioner-failed" : "provisioner-ran", ...details });
  return !fails || prepared.continueOnFailure || run.injected("provision", { address, range });
}
