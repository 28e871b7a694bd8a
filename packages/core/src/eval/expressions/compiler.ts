import type { Call, Expression, Traversal } from "../../syntax/ast.js";
import { isTypeKeyword, type ParsedReference, parseReference } from "../references.js";
import type { Reference, Scope } from "../scope.js";
import type { Run } from "./frame.js";
import { reusingResult } from "./reuse.js";

/** Something outside the expression, whose value is put in a slot before anything runs. */
export interface OuterValue {
  readonly slot: number;
  readonly root: string;
  readonly parsed: ParsedReference;
  /** That of `parsed`, kept here since it is read in every evaluation. */
  readonly reference: Reference | undefined;
  /** A bare `string`, `number`, `bool` or `any`, which is no reference in the dialect that has `convert`. */
  readonly namesType: boolean;
}

export function isReferenceIn({ closed, host }: Scope, { namesType }: OuterValue): boolean {
  return !closed && !(namesType && host.dialect === "terraform");
}

const INSTANCE_ROOTS = ["count", "each", "self"];

/** A compiled traversal, and the slot that it starts from. */
interface Read {
  readonly run: Run;
  readonly slot: number;
  readonly isSymbol: boolean;
}

/** Gives out the slots of one expression while its parts are turned into closures. */
export class Compiler {
  readonly inputs: OuterValue[] = [];
  readonly reads: Read[] = [];
  slotCount = 0;
  /** How many of the calls so far may draw random bytes, or read the clock. */
  impureCalls = 0;
  readsFiles = false;
  readonly providerCalls: Call[] = [];
  readonly #symbols: { readonly name: string; readonly slot: number }[] = [];

  constructor(private readonly compileNode: (expression: Expression, compiler: Compiler) => Run) {}

  compile(expression: Expression): Run {
    return this.compileNode(expression, this);
  }

  /** Also gives every traversal in the expression that starts outside it. */
  compileWithReads(expression: Expression): { readonly run: Run; readonly reads: readonly Run[] } {
    const { run, outside } = this.#withOutsideReads(() => this.compile(expression));
    return { run, reads: outside.map((read) => read.run) };
  }

  /** Compiles a loop or a call, which is not evaluated again if it would give the same for each instance or element. */
  reusable(compile: () => Run): Run {
    const [firstInput, impureBefore] = [this.inputs.length, this.impureCalls];
    const { run, outside } = this.#withOutsideReads(compile);
    const varies = this.impureCalls > impureBefore || outside.some(({ isSymbol }) => isSymbol);
    if (varies || this.inputs.slice(firstInput).some(({ root }) => INSTANCE_ROOTS.includes(root))) return run;
    return reusingResult(
      run,
      outside.map(({ slot }) => slot),
    );
  }

  #withOutsideReads(compile: () => Run): { readonly run: Run; readonly outside: readonly Read[] } {
    const [firstRead, firstSlot] = [this.reads.length, this.slotCount];
    const run = compile();
    return { run, outside: this.reads.slice(firstRead).filter(({ slot, isSymbol }) => !isSymbol || slot < firstSlot) };
  }

  /** Compiles a loop's body, in which a name stands for a new slot. */
  withSymbol<Result>(name: string, compileBody: (slot: number) => Result): Result {
    const slot = this.slotCount++;
    this.#symbols.push({ name, slot });
    const result = compileBody(slot);
    this.#symbols.pop();
    return result;
  }

  slotOfSymbol(name: string): number | undefined {
    return this.#symbols.findLast((symbol) => symbol.name === name)?.slot;
  }

  addInput(traversal: Traversal): OuterValue {
    const { root } = traversal;
    const namesType = isTypeKeyword(traversal);
    const parsed = parseReference(traversal);
    const input = { slot: this.slotCount++, root, parsed, reference: parsed.reference, namesType };
    this.inputs.push(input);
    return input;
  }
}
