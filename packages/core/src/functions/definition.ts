import type { Host } from "../eval/scope.js";
import type { Expression } from "../syntax/ast.js";
import type { Type } from "../values/type.js";
import type { Unknown, Value } from "../values/value.js";
import { aString, type Parameter } from "./parameters.js";

interface Signature {
  readonly parameters: readonly Parameter[];
  /** Takes any further arguments. */
  readonly rest: Parameter | undefined;
  /** The result can be null, so an unknown result may be too. */
  readonly nullable: boolean;
  /** Throws a `CallError` when the way that the arguments are written is not allowed. */
  readonly checkSyntax: ((written: readonly Expression[], host: Host) => void) | undefined;
}

export interface FunctionDefinition extends Signature {
  /** It stands for a provider's function that tfsim lacks, and its results are made up. */
  readonly isGuess?: boolean;
  readonly returns: Type | ((args: readonly Value[]) => Type);
  readonly body: (args: readonly Value[], host: Host) => Value;
}

export type FunctionTable = Readonly<Record<string, FunctionDefinition>>;

type Parameters<Given extends readonly Value[]> = { readonly [I in keyof Given]: Parameter<Given[I]> };
type OrUnknown<Given extends readonly Value[]> = { readonly [I in keyof Given]: Given[I] | Unknown };

interface Declaration<Given extends readonly Value[], Rest extends Value> extends Partial<Signature> {
  readonly parameters: readonly [...Parameters<Given>];
  readonly rest?: Parameter<Rest>;
  /** Asked only when an unknown argument keeps the body from running. It may throw a `CallError` too. */
  readonly returns: Type | ((args: readonly [...OrUnknown<Given>, ...(Rest | Unknown)[]]) => Type);
  /** Fails by throwing a `CallError`. A string result is normalized afterwards; one inside a collection is not. */
  readonly body: (args: readonly [...Given, ...Rest[]], host: Host) => Value;
}

export function define<Given extends readonly Value[], Rest extends Value = never>(
  declaration: Declaration<Given, Rest>,
): FunctionDefinition {
  const { parameters, rest, nullable = false, checkSyntax, returns, body } = declaration;
  // `callFunction` gives each parameter what it was declared to take.
  return { parameters, rest, nullable, checkSyntax, returns, body } as unknown as FunctionDefinition;
}

/** A function from one string to another. */
export const onString = (name: string, transform: (text: string, host: Host) => string): FunctionDefinition =>
  define({ parameters: [aString(name)], returns: "string", body: ([text], host) => transform(text, host) });
