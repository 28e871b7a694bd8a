import { cached } from "./cached.js";
import { codeOf, type DiagnosticCode, type Label, summaryOf } from "./labels.js";
import type { Value } from "./values/value.js";

export interface SourceFile {
  /** The path as people are shown it: relative to the root module, with forward slashes. */
  readonly name: string;
  readonly text: string;
}

/** UTF-16 offsets into a file's text, the end excluded. */
export interface SourceRange {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

/** A part of a failed expression, with the value that it had. */
export interface Culprit {
  readonly range: SourceRange;
  readonly value: Value;
}

/** An error in a configuration, as data. */
export interface Diagnostic {
  /** What kind of error it is. Logic reads this, and never the text. */
  readonly code: DiagnosticCode;
  /** Terraform's own short label, so that people can search for it. */
  readonly summary: string;
  /** The cause, in our words. It never holds a sensitive value. */
  readonly detail: string;
  readonly range?: SourceRange;
  /** @internal */
  readonly culprits?: readonly Culprit[];
  /** @internal It is one of tfsim's own limits, which Terraform does not have. */
  readonly isLimit?: boolean;
}

/** What the library calls `Diagnostic`. One that a program makes itself needs no code. */
export interface LibraryDiagnostic extends Omit<Diagnostic, "code"> {
  readonly code?: DiagnosticCode;
}

export function diagnose(label: Label, detail: string, range?: SourceRange, culprits?: readonly Culprit[]): Diagnostic {
  return { code: codeOf(label), summary: summaryOf(label), detail, range, culprits };
}

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

const lineStartsOf = cached(({ text }: SourceFile) => [
  0,
  ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1),
]);

/** Where a range starts. */
export function positionOf({ file, start }: SourceRange): Position {
  const starts = lineStartsOf(file);
  let [index, after] = [0, starts.length];
  while (after - index > 1) {
    const middle = (index + after) >> 1;
    if ((starts[middle] as number) <= start) index = middle;
    else after = middle;
  }
  return { line: index + 1, column: start - (starts[index] ?? 0) + 1 };
}

export function textOf({ file, start, end }: SourceRange): string {
  return file.text.slice(start, end);
}

/** Equal for two diagnostics that would read the same. */
export const identityOf = ({ code, summary, detail, range }: Diagnostic): string =>
  JSON.stringify([code, summary, detail, range?.file.name, range?.start]);

/** A module that is called twice would otherwise have each of its mistakes reported twice. */
export function distinctDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((diagnostic) => [identityOf(diagnostic), diagnostic])).values()];
}

/** A file, folder or option that tfsim cannot use. The command prints its message and exits with 2. */
export class InputError extends Error {
  override readonly name: string = "InputError";

  constructor(
    /** The message, without the file and line. */
    readonly reason: string,
    readonly file?: string,
    readonly line?: number,
    /** Set where a caller may want to tell this refusal from others. */
    readonly code?: DiagnosticCode | "no-configuration-files" | "outside-repository",
  ) {
    super(file === undefined ? reason : `${file}${line === undefined ? "" : `:${line}`}: ${reason}`);
  }

  /** @internal */
  static from({ code, summary, detail, range }: Diagnostic): InputError {
    return new InputError(`${summary}: ${detail}`, range?.file.name, range && positionOf(range).line, code);
  }
}

/** Gives nothing in place of an `InputError`, for input that can be done without. */
export function ifUsable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
