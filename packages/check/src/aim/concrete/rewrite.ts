import type { Call, Expression, Step, Traversal } from "@tfsim/core/syntax/ast.js";
import { type Json, toPlain } from "@tfsim/core/values/json.js";
import { entryOf } from "@tfsim/providers/knowledge/model.js";
import { type Inputs, isList, isRecord, sameData } from "../../inputs/data.js";
import { elementPart, fieldPart, type InputPart } from "../../inputs/invent.js";
import { replacedAt, type Slot } from "../../inputs/slots.js";
import type { InputSpace } from "../../inputs/space.js";
import type { Random } from "../../random.js";
import { calledName } from "../symbolic/calls.js";
import { type Change, matching, renamed, resized, spliced } from "./changes.js";
import type { Element, Frame } from "./frame.js";

type Path = Slot["path"];

/** Functions that give their first argument back, or nearly so. */
const PASSING = new Set(
  [
    "lower upper title trim trimspace trimprefix trimsuffix chomp replace tostring sensitive nonsensitive",
    "tolist tomap distinct compact",
  ].flatMap((names) => names.split(" ")),
);

function valueAt(whole: Json | undefined, [step, ...rest]: Path): Json | undefined {
  if (step === undefined) return whole;
  if (isList(whole)) return valueAt(whole[Number(step)], rest);
  return isRecord(whole) ? valueAt(entryOf(whole, String(step)), rest) : undefined;
}

const partAt = (part: InputPart, path: Path): InputPart =>
  path.reduce((outer, step) => (typeof step === "number" ? elementPart(outer, step) : fieldPart(outer, step)), part);

/** Works back from an expression to the part of the inputs that it is made of. Where there are several ways, it draws one. */
export class Rewriter {
  constructor(
    private readonly space: InputSpace,
    private readonly random: Random,
  ) {}

  /** Inputs under which the expression, or its part at `path`, should have changed in this way. */
  rewrite(expression: Expression | undefined, frame: Frame, change: Change, path: Path = []): Inputs | undefined {
    const [step, ...rest] = path;
    switch (expression?.kind) {
      case "group":
        return this.rewrite(expression.inner, frame, change, path);
      case "traversal":
        return this.#named(expression, frame, change, path);
      case "access": {
        const steps = this.#pathOf(expression.steps, frame);
        return steps && this.rewrite(expression.source, frame, change, [...steps, ...path]);
      }
      case "conditional": {
        const { condition, whenTrue, whenFalse } = expression;
        return this.rewrite(frame.plain(condition) ? whenTrue : whenFalse, frame, change, path);
      }
      case "tuple":
        return this.rewrite(expression.items[Number(step)], frame, change, rest);
      case "object":
        return this.rewrite(expression.items.find(({ key }) => frame.plain(key) === step)?.value, frame, change, rest);
      case "template": {
        const inner = this.random.pick(expression.parts.filter(({ kind }) => kind !== "literal"));
        const [whole, own] = [frame.plain(expression), String(frame.plain(inner))];
        if (typeof whole !== "string") return undefined;
        const start = whole.indexOf(own);
        const after = whole.length - start - own.length;
        return this.rewrite(inner, frame, (_, part) => String(change(whole, part)).slice(start, -after || undefined));
      }
      case "binary": {
        const [whole, right] = [frame.plain(expression), Number(frame.plain(expression.right))];
        if (typeof whole !== "number" || !["+", "-", "%"].includes(expression.operator)) return undefined;
        const period = expression.operator === "%" ? right : 0;
        return this.rewrite(
          expression.left,
          frame,
          (it, part) => Number(it) + Number(change(whole, part)) - whole + period,
        );
      }
      case "call":
        return expression.expand ? undefined : this.#call(expression, frame, change, path);
      default:
        return undefined;
    }
  }

  #pathOf(steps: readonly Step[], frame: Frame): Path | undefined {
    const keys = steps.map((step) => {
      if (step.kind === "attribute") return step.name;
      return step.kind === "key" ? toPlain(step.key) : step.kind === "index" && frame.plain(step.key);
    });
    return keys.every((key) => typeof key === "string" || typeof key === "number") ? keys : undefined;
  }

  #named({ root, steps }: Traversal, frame: Frame, change: Change, within: Path): Inputs | undefined {
    const path = [...(this.#pathOf(steps, frame) ?? []), ...within];
    const symbol = frame.elements.get(root);
    if (symbol) return this.#element(symbol, change, path);
    const [name, rest] = [String(path[0]), path.slice(1)];
    const each = root === "each" && frame.elements.get(`each.${name}`);
    if (each) return this.#element(each, change, rest);
    const { site, caller, inputs } = frame.instance;
    if (root === "local") return this.rewrite(site.module.locals.get(name)?.value, frame.top, change, rest);
    if (root !== "var") return undefined;
    if (caller) return this.rewrite(site.caller?.call.inputs.get(name)?.value, caller, change, rest);
    const [written, converted] = [this.space.valueOf(inputs, name), toPlain(frame.top.variable(name))];
    const current = valueAt(converted, rest) ?? null;
    // Conversion sorts sets and fills in defaults, so the path may not lead to the same part of what was written.
    const whole = sameData(valueAt(written, rest) ?? null, current) ? written : converted;
    const value = change(current, partAt(this.space.partOf(name), rest));
    return this.space.with(inputs, name, replacedAt(whole, rest, value));
  }

  #element({ collection, frame, at, isKey }: Element, change: Change, path: Path): Inputs | undefined {
    return isKey
      ? this.rewrite(collection, frame, renamed(String(at), change))
      : this.rewrite(collection, frame, change, [at, ...path]);
  }

  #call(call: Call, frame: Frame, change: Change, path: Path): Inputs | undefined {
    const name = calledName(call);
    const [first, second] = call.args;
    if (PASSING.has(name)) return this.rewrite(first, frame, change, path);
    const [one, two, three] = call.args.slice(0, 3).map((argument) => frame.plain(argument));
    const [step, ...rest] = path;
    const result = frame.plain(call) ?? null;
    const wanted = (part: InputPart): Json => replacedAt(result, path, change(valueAt(result, path) ?? null, part));
    switch (name) {
      case "try":
      case "coalesce":
      case "merge":
        return this.rewrite(this.random.pick(call.args), frame, change, path);
      case "lookup":
      case "element":
        return this.rewrite(first, frame, change, [typeof two === "number" ? two : String(two), ...path]);
      case "toset":
      case "sort":
      case "values": {
        if (step === undefined) return this.rewrite(first, frame, change);
        const [key] = Object.entries(one ?? {}).find(([, item]) => sameData(item, valueAt(result, [step]))) ?? [];
        if (key === undefined) return undefined;
        return this.rewrite(first, frame, change, [isList(one) ? Number(key) : key, ...rest]);
      }
      case "keys":
        return this.rewrite(first, frame, (record, part) => {
          const [keys, items] = [wanted({ ...part, type: "dynamic", usage: undefined }), Object.values(record ?? {})];
          if (!isList(keys) || items.length === 0) return record;
          return Object.fromEntries(keys.map((key) => [key, valueAt(record, [String(key)]) ?? items[0]]));
        });
      case "tonumber":
      case "parseint":
        return this.rewrite(first, frame, (_, part) => String(wanted({ ...part, type: "number" })));
      case "length":
        return this.rewrite(first, frame, (it, part) => resized(Number(wanted(part)), this.random)(it, part));
      case "substr":
        return this.rewrite(first, frame, (it, part) => {
          const piece = String(wanted(part));
          // What is read from the end may have to lie beyond what is read from the start.
          const room = Number(two) < 0 && this.random.chance(0.5) ? piece : "";
          return spliced(String(it) + room, Number(two), Number(three), piece);
        });
      case "split":
        return this.rewrite(second, frame, (_, part) => [wanted(part)].flat().join(String(one)));
      case "regex":
      case "regexall":
        return this.rewrite(second, frame, matching(String(one), this.random));
      default:
        return undefined;
    }
  }
}
