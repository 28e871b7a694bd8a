import type { Call } from "../syntax/ast.js";
import { decodedFrom, elementOf, flattened, indexed } from "./parts.js";
import { answersIn, keysOf, piecesOf, seek } from "./seek.js";
import { callsIn, collectionOf, computedFrom, NOTHING, objectOf, oneOf, originsOf, readsIn, Trace } from "./trace.js";
import { type Hint, Usage } from "./usage.js";
import { compare, hint, usedAs } from "./uses.js";

/** Functions whose result is made of their arguments, as they are or nearly so. */
const PASSING = new Set(
  [
    "try coalesce coalescelist concat merge distinct reverse setunion setintersection tolist toset",
    "sensitive nonsensitive ephemeralasnull",
  ].flatMap((names) => names.split(" ")),
);

/** The same, but that they may change a type. */
const CONVERTING = new Set("compact sort tomap tostring tonumber tobool lower upper trimspace".split(" "));

/** What functions take: a hint for each argument, the last one for all that follow. */
const ARGUMENTS = new Map<string, readonly (Hint | undefined)[]>(
  (
    [
      ["coalescelist concat tolist toset distinct compact reverse sort setunion setintersection sum one", ["list"]],
      ["setsubtract setproduct flatten zipmap alltrue anytrue", ["list"]],
      ["element slice chunklist", ["list", "number"]],
      ["contains index", ["list", undefined]],
      ["join", ["string", "list"]],
      ["merge keys values tomap", ["map"]],
      ["lookup", ["map", undefined]],
      ["tonumber min max abs ceil floor range pow", ["number"]],
      ["tobool", ["bool"]],
      ["lower upper title trimspace chomp trim trimprefix trimsuffix replace split regex regexall", ["string"]],
      [
        "startswith endswith strcontains basename dirname base64encode base64decode md5 sha1 sha256 tostring",
        ["string"],
      ],
      ["substr cidrsubnet cidrsubnets cidrhost", ["string", "number"]],
    ] as const
  ).flatMap(([names, hints]) => names.split(" ").map((name) => [name, hints] as const)),
);

const TEXT_COMES_SECOND = new Set(["split", "regex", "regexall"]);

function recordUses(name: string, args: readonly Trace[]): void {
  const [first = NOTHING, second = NOTHING] = args;
  for (const arg of name === "coalesce" ? args : [TEXT_COMES_SECOND.has(name) ? second : first]) usedAs(arg, name);
  const hints = ARGUMENTS.get(name) ?? [];
  args.forEach((arg, at) => {
    const kind = hints[Math.min(at, hints.length - 1)];
    if (kind) hint(arg, kind);
  });
  const texts = ({ constants }: Trace): string[] => constants.filter((text) => typeof text === "string");
  const isSearch = name === "contains" || name === "index";
  if (isSearch && readsIn(first.origins).some(({ declaration }) => declaration.resource.mode !== "managed")) {
    seek(elementOf(first), second);
  }
  if (name === "contains") {
    compare(second, first.constants);
    if (second.constants.length > 0) compare(elementOf(first), second.constants);
  } else if (name === "startswith" || name === "endswith") {
    const whole = (part: string): string => (name === "startswith" ? `${part}alpha` : `alpha${part}`);
    compare(first, texts(second).map(whole));
  } else if (name === "alltrue" || name === "anytrue") {
    hint(elementOf(first), "bool");
  } else if (name === "split") {
    for (const usage of second.usages) for (const separator of texts(first)) usage.separators.add(separator);
  } else if (name === "regex" || name === "regexall") {
    for (const usage of second.usages) for (const pattern of texts(first)) usage.patterns.add(pattern);
  }
}

/** A function that tfsim lacks is guessed from what is done with its result. */
export function providerCalled(call: Call, args: readonly Trace[]): Trace {
  recordUses(call.name, args);
  return new Trace(new Set([...originsOf(args), call]), [new Usage().field(call.name.replace(/.*:/, ""))]);
}

const NEW_EACH_TIME = ["timestamp", "plantimestamp", "uuid", "bcrypt"];

export const isNewEachTime = ({ name }: Call): boolean => NEW_EACH_TIME.includes(name);

export const readsFiles = (name: string): boolean => name === "templatefile" || name.startsWith("file");

/** Nothing but the module's own text and files decides the value. */
export const isConstant = ({ origins }: Trace): boolean =>
  callsIn(origins).filter(({ name }) => readsFiles(name)).length === origins.size;

/** What is done with a file's contents tells how to guess them, should the file not be at hand. */
export function fileRead(call: Call, args: readonly Trace[]): Trace {
  recordUses(call.name, args);
  const result = new Usage().field("result");
  if (call.name !== "fileset" && call.name !== "fileexists") result.hints.add("string");
  return new Trace(new Set([...originsOf(args), call]), [result]);
}

/** Records what a function asks of its arguments, and gives what its result may be. */
export function called(name: string, args: readonly Trace[]): Trace {
  recordUses(name, args);
  if (PASSING.has(name)) return oneOf(args);
  if (CONVERTING.has(name)) return oneOf(args).loosely;
  const [first = NOTHING, second = NOTHING] = args;
  switch (name) {
    case "slice":
    case "setsubtract":
      return oneOf([first], args);
    case "lookup":
      return oneOf([indexed(first, second), ...args.slice(2)]);
    case "element":
    case "one":
      return oneOf([elementOf(first)], args);
    case "keys":
      return collectionOf(keysOf(first), args, first.constants);
    case "values":
      return collectionOf(elementOf(first));
    case "zipmap":
      return collectionOf(elementOf(second), args, first.constants, answersIn(elementOf(first)));
    case "split":
      return piecesOf(second, first);
    case "flatten":
      return flattened(first);
    case "chunklist":
      return collectionOf(first, args);
    case "setproduct": {
      const members = args.map(elementOf);
      return collectionOf(objectOf(new Map(members.map((member, at) => [`${at}`, member])), oneOf(members)));
    }
    case "jsondecode":
    case "yamldecode":
      return decodedFrom(first);
    default:
      return computedFrom(args);
  }
}
