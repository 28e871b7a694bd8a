import { LABELS } from "./label-table.js";

export type DiagnosticCode = keyof typeof LABELS;

type ParametersOf<Text> = Text extends `${string}{}${infer Rest}` ? [string, ...ParametersOf<Rest>] : [];

type LabelOf<Code> = Code extends DiagnosticCode
  ? ParametersOf<(typeof LABELS)[Code]> extends []
    ? Code
    : readonly [Code, ...ParametersOf<(typeof LABELS)[Code]>]
  : never;

/** A code, with its parameters if its label has any. */
export type Label = LabelOf<DiagnosticCode>;

export type PlainCode = Extract<Label, string>;

export const codeOf = (label: Label): DiagnosticCode => (typeof label === "string" ? label : label[0]);

export function summaryOf(label: Label): string {
  if (typeof label === "string") return LABELS[label];
  const [code, ...parameters] = label;
  return LABELS[code].replaceAll("{}", () => parameters.shift() ?? "");
}
