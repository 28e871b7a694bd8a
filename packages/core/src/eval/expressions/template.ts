import type { SourceRange } from "../../diagnostics.js";
import type { Join, Template } from "../../syntax/ast.js";
import { ConversionError, convert } from "../../values/convert.js";
import { mark, marksOf, unmark } from "../../values/marks.js";
import { safePrefix, unknownNotNull } from "../../values/refine.js";
import { normalize } from "../../values/strings.js";
import { Null, Sequence, Unknown, type Value } from "../../values/value.js";
import type { Compiler } from "./compiler.js";
import type { Frame, Run } from "./frame.js";
import { checkCharacters } from "./size-limits.js";

/** Terraform remembers no more than this of an unknown string's start. */
const MAX_PREFIX = 128;

const UNKNOWN_STRING = new Unknown("string");

/** Nothing if the part is unknown. One that is wrong is left out. */
function textOfPart(frame: Frame, part: Value, range: SourceRange): string | undefined {
  const bare = unmark(part);
  if (bare instanceof Unknown) return undefined;
  const text = bare instanceof Null ? new ConversionError("it is null") : convert(bare, "string");
  if (!(text instanceof ConversionError)) return text as string;
  frame.reject("invalid-template-interpolation-value", `This cannot go in a string: ${text.message}.`, range, part);
  return "";
}

function startingWith(start: string): Unknown {
  const prefix = safePrefix(normalize(start.slice(0, MAX_PREFIX)));
  return prefix === "" ? unknownNotNull("string") : new Unknown("string", { notNull: true, prefix });
}

export function compileTemplate({ parts, range }: Template, compiler: Compiler): Run {
  const compiled = parts.map((part) => ({ run: compiler.compile(part), range: part.range }));
  return (frame) => {
    let text = "";
    let marks = 0;
    let known = true;
    for (const part of compiled) {
      const value = part.run(frame);
      const piece = typeof value === "string" ? value : textOfPart(frame, value, part.range);
      marks |= marksOf(value);
      if (piece === undefined) known = false;
      else if (known) {
        checkCharacters(text.length + piece.length, range);
        text += piece;
      }
    }
    return mark(known ? normalize(text) : startingWith(text), marks);
  };
}

export function compileJoin({ loop, range }: Join, compiler: Compiler): Run {
  const run = compiler.compile(loop);
  return (frame) => {
    const pieces = run(frame);
    const bare = unmark(pieces);
    let marks = marksOf(pieces);
    if (!(bare instanceof Sequence)) return UNKNOWN_STRING;
    let text = "";
    for (const item of bare.items) {
      const piece = textOfPart(frame, item, loop.value.range);
      marks |= marksOf(item);
      if (piece === undefined) return mark(UNKNOWN_STRING, marksOf(pieces));
      checkCharacters(text.length + piece.length, range);
      text += piece;
    }
    return mark(normalize(text), marks);
  };
}
