import { type Diagnostic, diagnose, type SourceRange } from "../diagnostics.js";
import type { Label } from "../labels.js";
import { MAX_FILE_TOKENS, MAX_NESTING_DEPTH } from "../limits.js";

/** Ends a parse at the first mistake: what a parser makes of the text after one is mostly noise. */
export class SyntaxFailure {
  readonly diagnostic: Diagnostic & { readonly range: SourceRange };

  constructor(label: Label, detail: string, range: SourceRange) {
    this.diagnostic = { ...diagnose(label, detail), range };
  }
}

export function attempt<Tree>(parse: () => Tree): Tree | SyntaxFailure {
  try {
    return parse();
  } catch (thrown) {
    if (thrown instanceof SyntaxFailure) return thrown;
    throw thrown;
  }
}

export function orReport<Tree>(parse: () => Tree, diagnostics: Diagnostic[]): Tree | undefined {
  const result = attempt(parse);
  if (!(result instanceof SyntaxFailure)) return result;
  diagnostics.push(result.diagnostic);
  return undefined;
}

export function tooLong(range: SourceRange): SyntaxFailure {
  const detail = `tfsim reads at most ${MAX_FILE_TOKENS} tokens, or JSON items, from one file.`;
  return new SyntaxFailure("file-too-long", detail, range);
}

export function tooDeep(range: SourceRange): SyntaxFailure {
  const detail = `tfsim reads at most ${MAX_NESTING_DEPTH} levels of blocks, brackets, directives and chained operators.`;
  return new SyntaxFailure("nesting-too-deep", detail, range);
}
