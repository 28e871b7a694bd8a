import type { ParsedNode, Scalar, YAMLMap } from "yaml";
import { remembering } from "../../cached.js";
import { yaml } from "../../lazy-libraries.js";
import { object, tuple } from "../../values/build.js";
import { bigInteger, type Num, parseNumber } from "../../values/number.js";
import { normalize, quote } from "../../values/strings.js";
import { Mapping, NULL, Null, type Value } from "../../values/value.js";
import { callFailed } from "../call-error.js";
import { define, type FunctionDefinition } from "../definition.js";
import { aString } from "../parameters.js";
import { limitDepth, limitElements } from "../size.js";
import { formatTimestamp, momentFrom } from "../time/moment.js";
import { fromBase64 } from "./bytes.js";
import { readYamlDocument } from "./yaml-document.js";

// The library reads the structure. What a scalar means is Terraform's own mix of YAML 1.1 and 1.2.

const TAG_PREFIX = "tag:yaml.org,2002:";

const spellings = (words: string, value: Value): [string, Value][] =>
  words
    .split(" ")
    .flatMap((word) =>
      [word, word.replace(/[a-z]/, (first) => first.toUpperCase()), word.toUpperCase()].map(
        (spelling): [string, Value] => [spelling, value],
      ),
    );

const WORDS = new Map([
  ...spellings("y yes true on", true),
  ...spellings("n no false off", false),
  ...spellings("null ~ ", NULL),
  ...spellings(".inf +.inf", parseNumber("inf") as Num),
  ...spellings("-.inf", parseNumber("-inf") as Num),
]);

const NUMBER = /^(?:[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?|0o[0-7]+|0x[\da-fA-F]+)$/;
const ZONED_TIME = /^(\d{4})-(\d\d?)-(\d\d?)[Tt](\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?(?:Z|([+-])(\d\d):(\d\d))$/;
const PLAIN_TIME = /^(\d{4})-(\d\d?)-(\d\d?)(?: +(\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?)?$/;

function timestamp(text: string): string | undefined {
  const moment = momentFrom(ZONED_TIME.exec(text) ?? PLAIN_TIME.exec(text));
  return moment && formatTimestamp(moment);
}

function number(text: string): Num | undefined {
  const plain = text.replaceAll("_", "");
  const [, sign, digits] = /^([-+]?)(0x[\da-f]+|0o[0-7]+|0b[01]+)$/i.exec(plain) ?? [];
  if (digits === undefined) return parseNumber(plain);
  return BigInt(digits) < 1n << 64n ? bigInteger(BigInt(digits) * (sign === "-" ? -1n : 1n)) : undefined;
}

/** What a scalar with a tag means when its text alone does not say. */
const TAGGED = new Map<string, (text: string) => Value | undefined>([
  ["str", (text) => text],
  ["binary", (text) => fromBase64(text) && text],
  ["bool", () => undefined],
  ["int", number],
  ["float", number],
  ["null", () => NULL],
  ["timestamp", timestamp],
]);

function resolved(text: string, tag: string | undefined, quoted: boolean): Value | undefined {
  const byTag = tag === undefined ? String : TAGGED.get(tag);
  if (!byTag) throw callFailed(`the tag ${quote(tag ?? "")} is not supported`);
  if (tag === "str" || tag === "binary" || !/^([-+\d.~yntfo]|$)/i.test(text)) return byTag(text);
  if (quoted) return text;
  if (tag === undefined && /^\.(nan|NaN|NAN)$/.test(text)) return undefined;
  return WORDS.get(text) ?? (NUMBER.test(text) ? number(text) : (tag === undefined && timestamp(text)) || byTag(text));
}

const shortTag = (tag: string | undefined): string | undefined => tag?.replace(TAG_PREFIX, "");

function scalar({ source: given = "", tag, type = "PLAIN", srcToken }: Scalar): Value {
  const written = srcToken && "source" in srcToken ? srcToken.source : "";
  // The library ends a block with a line break even where the text does not.
  const unended = type.startsWith("BLOCK") && written.slice(written.lastIndexOf("\n") + 1).trim() !== "";
  const source = unended ? given.replace(/\n$/, "") : given;
  if (type === "QUOTE_DOUBLE" && written.replaceAll("\\\\", "").includes("\\/")) {
    throw callFailed('"\\/" is not an escape in YAML 1.1');
  }
  const value = resolved(normalize(source), shortTag(tag), type.startsWith("QUOTE"));
  if (value === undefined) throw callFailed(`${quote(source)} is not a valid ${shortTag(tag) ?? "number"}`);
  // A block is read like a plain scalar and then made a string, so that one holding `yes` gives "true".
  if (tag !== undefined || !type.startsWith("BLOCK")) return value;
  return value instanceof Null ? new Null("string") : String(value);
}

class Reader {
  /** An anchor has no value while its own node is being read. */
  readonly #anchors = new Map<string, Value | undefined>();

  read(node: ParsedNode | null): Value {
    const { isAlias, isMap, isScalar } = yaml();
    if (!node) return NULL;
    if (isAlias(node)) {
      const value = this.#anchors.get(node.source);
      if (value === undefined) throw callFailed(`no finished anchor is named ${quote(node.source)}`);
      return value;
    }
    if (node.anchor) this.#anchors.set(node.anchor, undefined);
    let value: Value;
    if (isScalar(node)) value = scalar(node);
    else {
      const kind = isMap(node) ? "map" : "seq";
      if ((shortTag(node.tag) ?? kind) !== kind) throw callFailed(`the tag ${quote(node.tag ?? "")} is not supported`);
      value = isMap(node) ? this.#mapping(node) : tuple(node.items.map((item) => this.read(item)));
      limitElements(value.contents.size);
      limitDepth(value.contents.depth);
    }
    if (node.anchor) this.#anchors.set(node.anchor, value);
    return value;
  }

  #mapping({ items }: YAMLMap.Parsed): Mapping {
    const entries = new Map<string, Value>();
    for (const pair of items) {
      if (!yaml().isScalar(pair.key)) throw callFailed("a key must be a scalar");
      const key = scalar(pair.key);
      if (key instanceof Null) throw callFailed("a key must not be null");
      const value = this.read(pair.value);
      if (key !== "<<" || pair.key.tag !== undefined) entries.set(String(key), value);
      else if (value instanceof Mapping) for (const [name, element] of value.entries()) entries.set(name, element);
      else throw callFailed('only one mapping can be merged with "<<"');
    }
    return object(entries);
  }
}

const decode = remembering((text) => new Reader().read(readYamlDocument(text)));

export const yamldecode: FunctionDefinition = define({
  parameters: [aString("src")],
  returns: "dynamic",
  nullable: true,
  body: ([text]) => decode(text),
});
