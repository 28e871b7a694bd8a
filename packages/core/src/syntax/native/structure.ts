import { positionOf, type SourceRange } from "../../diagnostics.js";
import { interned } from "../../interned.js";
import type { Label } from "../../labels.js";
import type { Attribute, Block, NativeBody } from "../ast.js";
import type { SyntaxFailure } from "../failure.js";
import { expression } from "./expression.js";
import type { Scanner } from "./scanner.js";
import { quotedLabel } from "./template-text.js";

/** Reads up to the closing token, and leaves it in view. */
export function body(scanner: Scanner, closer: "}" | "end", range: SourceRange): NativeBody {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  while (scanner.token !== closer) {
    if (scanner.accept("newline")) continue;
    if (scanner.token === "end") throw unclosed(scanner, range);
    if (scanner.token === '"') throw scanner.failure("invalid-argument-name", "An argument's name takes no quotes.");
    const start = scanner.start;
    const name = itemName(scanner);
    if (scanner.token !== "=") {
      blocks.push(block(scanner, name, start));
      continue;
    }
    const item = attribute(scanner, name, start);
    const earlier = attributes.get(name);
    if (earlier) {
      const detail = `"${name}" is already set on line ${positionOf(earlier.range).line}.`;
      throw scanner.failure("attribute-redefined", detail, item.nameRange);
    }
    attributes.set(name, item);
    endLine(scanner, scanner.at(",") ? "unexpected-comma-after-argument" : "missing-newline-after-argument");
  }
  return { kind: "native", attributes, blocks, range };
}

/** The name that starts an argument or a block. */
function itemName(scanner: Scanner): string {
  const { start, end } = scanner;
  if (scanner.at("name")) {
    const name = scanner.take();
    const next = scanner.token;
    if (next === "=" || next === "{" || next === '"' || next === "name") return name;
  }
  const detail = "A line here starts either NAME = VALUE, or a block such as NAME { … }.";
  throw scanner.failure("argument-or-block-definition-required", detail, scanner.range(start, end));
}

function attribute(scanner: Scanner, name: string, start: number): Attribute {
  const nameRange = scanner.since(start);
  scanner.advance();
  const value = expression(scanner);
  return { name, nameRange, value, range: scanner.since(start) };
}

function block(scanner: Scanner, type: string, start: number): Block {
  const labels: string[] = [];
  while (scanner.token !== "{") {
    if (scanner.token === "name") labels.push(scanner.take());
    else if (scanner.token === '"') labels.push(interned(quotedLabel(scanner)));
    else throw scanner.failure("invalid-block-definition", 'A block\'s labels are followed by "{" on the same line.');
  }
  const range = scanner.since(start);
  const brace = scanner.range();
  scanner.descend();
  scanner.advance();
  const isOneLine = !scanner.at("newline") && !scanner.at("}") && !scanner.at("end");
  const content = isOneLine ? oneLineBody(scanner, brace) : body(scanner, "}", brace);
  scanner.depth--;
  scanner.layout?.blockEnds.set(start, scanner.end);
  scanner.advance();
  endLine(scanner, "missing-newline-after-block-definition");
  return { type, labels, body: content, range };
}

function oneLineBody(scanner: Scanner, brace: SourceRange): NativeBody {
  const detail = "A block on one line holds a single argument, and closes on that line.";
  const start = scanner.start;
  const name = itemName(scanner);
  if (!scanner.at("=")) throw scanner.failure("argument-definition-required", detail, scanner.since(start));
  const only = attribute(scanner, name, start);
  if (scanner.at("end")) throw unclosed(scanner, brace);
  if (!scanner.at("}")) throw scanner.failure("invalid-single-argument-block-definition", detail);
  return { kind: "native", attributes: new Map([[name, only]]), blocks: [], range: brace };
}

function endLine(scanner: Scanner, label: Label): void {
  if (scanner.accept("newline") || scanner.token === "end") return;
  throw scanner.failure(label, "Each argument and each block ends its line.");
}

function unclosed(scanner: Scanner, brace: SourceRange): SyntaxFailure {
  return scanner.failure("unclosed-configuration-block", 'The file ends before the "}" of this block.', brace);
}
