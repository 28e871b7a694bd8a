import { type InstanceKey, type ResourceMode, resourceId } from "../addresses.js";
import { cached } from "../cached.js";
import { type Diagnostic, diagnose, type SourceRange, textOf } from "../diagnostics.js";
import { interned } from "../interned.js";
import type { Label } from "../labels.js";
import type { Expression, StaticStep, Traversal } from "../syntax/ast.js";
import { freeTraversals } from "../syntax/walk.js";
import type { Reference } from "./scope.js";

export type ParsedReference =
  | {
      readonly reference: Reference;
      /** What to apply to the value that a scope gives for the reference: its key and attribute are among them. */
      readonly steps: readonly StaticStep[];
      readonly diagnostic?: undefined;
    }
  | { readonly reference?: undefined; readonly steps?: undefined; readonly diagnostic: Diagnostic };

export const parseReference: (traversal: Traversal) => ParsedReference = cached(parse);

/** Leaves out what is no valid reference: evaluating the expression reports that. */
export const referencesIn: (expression: Expression) => readonly Reference[] = cached((expression) =>
  referencesOf(freeTraversals(expression)),
);

export function referencesOf(traversals: readonly Traversal[]): Reference[] {
  return traversals.flatMap((traversal) => parseReference(traversal).reference ?? []);
}

function parse(traversal: Traversal): ParsedReference {
  const { root, steps, range } = traversal;
  const name = nameOf(steps[0]);
  switch (root) {
    case "var":
    case "local":
    case "count":
    case "each":
    case "path":
    case "terraform":
    case "output":
    case "run":
    case "check":
      if (name === undefined) return incomplete(traversal, `${root}.NAME`);
      return { reference: { kind: root, name, range: rangeOf(traversal, 1) }, steps: steps.slice(1) };
    case "self":
      return { reference: { kind: "self", attribute: name, range }, steps };
    case "module":
      return name === undefined ? incomplete(traversal, "module.NAME") : moduleReference(traversal, name);
    case "data":
    case "ephemeral":
    case "resource":
      return resourceReference(traversal, root === "resource" ? "managed" : root, name, 2);
    case "template":
    case "lazy":
    case "arg":
      return failure("reserved-symbol-name", `Write resource.${root} to mean a resource of that type.`, range);
    default:
      return resourceReference(traversal, "managed", root, 1);
  }
}

function resourceReference(
  traversal: Traversal,
  mode: ResourceMode,
  type: string | undefined,
  length: number,
): ParsedReference {
  const name = nameOf(traversal.steps[length - 1]);
  if (type === undefined || name === undefined) {
    return incomplete(traversal, `${traversal.root}${length === 2 ? ".TYPE" : ""}.NAME`);
  }
  return withKey(traversal, length, (key, attribute, range) => {
    return {
      kind: "resource",
      mode,
      type,
      name,
      id: interned(resourceId({ mode, type, name })),
      key,
      attribute,
      range,
    };
  });
}

function moduleReference(traversal: Traversal, name: string): ParsedReference {
  const [, first, second] = traversal.steps;
  if (first?.kind === "key" && second?.kind === "key") {
    return failure("invalid-reference", "An output of a module instance is read as .NAME.", second.range);
  }
  return withKey(traversal, 1, (key, output, range) => ({ kind: "module", name, key, output, range }));
}

/** Reads the literal key and the attribute that may follow the first `length` steps. */
function withKey(
  traversal: Traversal,
  length: number,
  build: (key: InstanceKey, attribute: string | undefined, range: SourceRange) => Reference,
): ParsedReference {
  const steps = traversal.steps.slice(length);
  const [first, second] = steps;
  if (first?.kind !== "key") return { reference: build(undefined, nameOf(first), rangeOf(traversal, length)), steps };
  const key = typeof first.key === "string" ? first.key : Number(String(first.key));
  if (typeof key === "number" && !Number.isInteger(key)) {
    return failure("invalid-index-key", "An instance is chosen by a string or a whole number.", first.range);
  }
  return { reference: build(key, nameOf(second), rangeOf(traversal, length + 1)), steps };
}

const nameOf = (step: StaticStep | undefined): string | undefined =>
  step?.kind === "attribute" ? step.name : undefined;

function rangeOf({ range, steps }: Traversal, length: number): SourceRange {
  return { file: range.file, start: range.start, end: steps[length - 1]?.range.end ?? range.end };
}

function incomplete({ range }: Traversal, form: string): ParsedReference {
  return failure("invalid-reference", `${textOf(range)} names nothing: the form is ${form}. Text needs quotes.`, range);
}

function failure(label: Label, detail: string, range: SourceRange): ParsedReference {
  return { diagnostic: diagnose(label, detail, range) };
}

/** `string`, `number`, `bool` or `any` alone, which Terraform does not take for a reference, for `convert`'s sake. */
export function isTypeKeyword({ root, steps }: Traversal): boolean {
  return steps.length === 0 && ["string", "number", "bool", "any"].includes(root);
}
