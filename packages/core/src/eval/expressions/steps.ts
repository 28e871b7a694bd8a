import type { Culprit, SourceRange } from "../../diagnostics.js";
import type { Access, Step, Traversal } from "../../syntax/ast.js";
import { UNKNOWN, type Value } from "../../values/value.js";
import { type Compiler, isReferenceIn } from "./compiler.js";
import type { Frame, Run } from "./frame.js";
import { attributeOf, elementOf, Miss } from "./lookup.js";
import { splat, type Walk } from "./splat.js";

export function compileTraversal(traversal: Traversal, compiler: Compiler): Run {
  const symbol = compiler.slotOfSymbol(traversal.root);
  if (symbol === undefined) return compileInput(traversal, compiler);
  const walk = compileSteps(traversal.steps, traversal.range, compiler);
  const run: Run = (frame) => walk(frame.slots[symbol] as Value, frame);
  compiler.reads.push({ run, slot: symbol, isSymbol: true });
  return run;
}

function compileInput(traversal: Traversal, compiler: Compiler): Run {
  const { root, steps, range } = traversal;
  const input = compiler.addInput(traversal);
  const { slot, parsed } = input;
  const fromReference = compileSteps(parsed.steps ?? [], range, compiler);
  let fromBinding: Walk | undefined;
  const run: Run = (frame) => {
    const { scope } = frame;
    if (!scope) return frame.fail("variables-not-allowed", "Only a constant value can be written here.", range);
    const source = frame.slots[slot] as Value;
    if (scope.bindings?.has(root)) {
      fromBinding ??= compileSteps(steps, range, compiler);
      return fromBinding(source, frame);
    }
    if (!isReferenceIn(scope, input)) return frame.fail("unknown-variable", `No variable is named "${root}".`, range);
    return fromReference(source, frame);
  };
  compiler.reads.push({ run, slot, isSymbol: false });
  return run;
}

export function compileAccess({ source, steps, range }: Access, compiler: Compiler): Run {
  const run = compiler.compile(source);
  const walk = compileSteps(steps, range, compiler);
  if (steps.every(({ kind }) => kind !== "splat")) return (frame) => walk(run(frame), frame);
  return (frame) => {
    const before = frame.errors.length;
    const value = run(frame);
    return walk(frame.errors.length > before ? UNKNOWN : value, frame);
  };
}

const stay: Walk = (source) => source;

/** `whole` starts where the source does, so that an error can point at all that comes before its step. */
function compileSteps(steps: readonly Step[], whole: SourceRange, compiler: Compiler): Walk {
  const walks = steps.map((step) => compileStep(step, whole, compiler));
  if (walks.length <= 1) return walks[0] ?? stay;
  return (source, frame) => {
    let value = source;
    for (const walk of walks) value = walk(value, frame);
    return value;
  };
}

function compileStep(step: Step, whole: SourceRange, compiler: Compiler): Walk {
  const settle = (found: Value | Miss, source: Value, frame: Frame, key?: Culprit): Value => {
    if (!(found instanceof Miss)) return found;
    const guess = frame.guess({ file: whole.file, start: whole.start, end: step.range.end }, key ? [key.value] : []);
    if (guess !== undefined) return guess;
    const from = { range: { file: whole.file, start: whole.start, end: step.range.start }, value: source };
    return frame.fail(found.label, found.detail, step.range, key ? [from, key] : [from]);
  };
  switch (step.kind) {
    case "attribute":
      return (source, frame) => settle(attributeOf(source, step.name), source, frame);
    case "key":
      return (source, frame) => settle(elementOf(source, step.key, frame), source, frame);
    case "index": {
      const runKey = compiler.compile(step.key);
      return (source, frame) => {
        const key = runKey(frame);
        const found = elementOf(source, key, frame);
        return found instanceof Miss ? settle(found, source, frame, { range: step.key.range, value: key }) : found;
      };
    }
    case "splat": {
      const each = compileSteps(step.each, whole, compiler);
      const walk: Walk = (source, frame) => settle(splat(source, each, frame), source, frame);
      return step.each.every(({ kind }) => kind === "attribute" || kind === "key") ? rememberingLast(walk) : walk;
    }
  }
}

/** Each instance of a counted block evaluates `element(r[*].id, count.index)` on the same `r`. */
function rememberingLast(walk: Walk): Walk {
  let lastSource: Value | undefined;
  let lastResult: Value = UNKNOWN;
  return (source, frame) => {
    if (source === lastSource) return lastResult;
    const before = frame.errors.length;
    lastResult = walk(source, frame);
    lastSource = frame.errors.length === before && !frame.scope?.host.guess ? source : undefined;
    return lastResult;
  };
}
