import type { SourceFile, SourceRange } from "../../diagnostics.js";
import type { Expression, NativeBody } from "../ast.js";
import { attempt, SyntaxFailure } from "../failure.js";
import { expression } from "./expression.js";
import { type Extents, Scanner } from "./scanner.js";
import { body } from "./structure.js";
import { template } from "./template.js";

type Form = "expression" | "template";

/** Throws a `SyntaxFailure`. */
export function parseNativeBody(file: SourceFile, layout?: Extents): NativeBody {
  const scanner = new Scanner(file.text, file);
  scanner.layout = layout;
  scanner.seesNewlines = true;
  scanner.advance();
  return body(scanner, "end", { file, start: 0, end: 0 });
}

/** A mistake gives an `invalid` expression. */
export function parseWhole(file: SourceFile, form: Form): Expression {
  return parse(new Scanner(file.text, file), form);
}

/** Parses the decoded text of the quoted string at `range`. A mistake gives an `invalid` expression. */
export function parseEmbedded(text: string, range: SourceRange, form: Form): Expression {
  return parse(new Scanner(text, range.file, range), form);
}

function parse(scanner: Scanner, form: Form): Expression {
  const result = attempt(() => {
    if (form === "template") return template(scanner, "bare");
    scanner.advance();
    const whole = expression(scanner);
    if (scanner.at("end")) return whole;
    throw scanner.failure("extra-characters-after-expression", "The expression is complete before this.");
  });
  if (!(result instanceof SyntaxFailure)) return result;
  return { kind: "invalid", diagnostic: result.diagnostic, range: result.diagnostic.range };
}
