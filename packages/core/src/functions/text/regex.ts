import type { RE2JS } from "re2js";
import { remembering } from "../../cached.js";
import { re2js } from "../../lazy-libraries.js";
import { list, object, tuple } from "../../values/build.js";
import { normalize } from "../../values/strings.js";
import { listType, objectType, type Type, tupleType } from "../../values/type.js";
import { Null, Unknown, type Value } from "../../values/value.js";
import { callFailed, invalidArgument } from "../call-error.js";
import { define, type FunctionTable } from "../definition.js";
import { aString } from "../parameters.js";
import { joinWithinLimit, limitCharacters, limitElements, limitMatches, limitPattern, limitScanned } from "../size.js";

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, then each group. */
  readonly groups: readonly (string | null)[];
}

interface Pattern {
  readonly groupCount: number;
  readonly groupsByName: ReadonlyMap<string, number>;
  readonly firstMatch: (text: string) => readonly Match[];
  readonly allMatches: (text: string) => readonly Match[];
}

function findMatches(compiled: RE2JS, text: string, most: number): Match[] {
  limitScanned(text.length);
  const matches: Match[] = [];
  const matcher = compiled.matcher(text);
  while (matches.length < most && matcher.find()) {
    const [start, end] = [matcher.start(), matcher.end()];
    // Go drops an empty match that touches the one before, and never stops inside a character.
    if (start === end && (start === matches.at(-1)?.end || (text.codePointAt(start - 1) ?? 0) > 0xffff)) continue;
    const groups = Array.from({ length: compiled.groupCount() + 1 }, (_, group) => matcher.group(group));
    limitMatches(matches.push({ start, end, groups }));
    limitElements(matches.length * groups.length);
  }
  return matches;
}

/** A pattern, or what is wrong with it. */
const compile = remembering((source: string): Pattern | string => {
  limitPattern(source.length);
  const { RE2JS, RE2JSException } = re2js();
  try {
    const compiled = RE2JS.compile(source);
    return {
      groupCount: compiled.groupCount(),
      groupsByName: new Map(Object.entries(compiled.namedGroups())),
      firstMatch: remembering((text) => findMatches(compiled, text, 1)),
      allMatches: remembering((text) => findMatches(compiled, text, Infinity)),
    };
  } catch (error) {
    if (error instanceof RE2JSException) return error.message;
    throw error;
  }
});

const GROUP_REFERENCE = /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu;

export function replaceMatches(source: string, text: string, replacement: string): string {
  const pattern = compile(source);
  if (typeof pattern === "string") throw callFailed(pattern);
  const matches = pattern.allMatches(text);
  const replaced = joinWithinLimit(matches, "", ({ start, groups }, position) => {
    let length = 0;
    const expanded = replacement.replace(GROUP_REFERENCE, (_, braced?: string, bare?: string) => {
      const name = braced ?? bare;
      if (name === undefined) return "$";
      const group = groups[/^(0|[1-9]\d*)$/.test(name) ? Number(name) : (pattern.groupsByName.get(name) ?? -1)] ?? "";
      length += group.length;
      limitCharacters(length);
      return group;
    });
    return text.slice(matches[position - 1]?.end ?? 0, start) + expanded;
  });
  return replaced + text.slice(matches.at(-1)?.end ?? 0);
}

function capturingPattern(source: string): Pattern {
  const pattern = compile(source);
  if (typeof pattern === "string") throw invalidArgument(0, pattern);
  const named = pattern.groupsByName.size;
  if (named > 0 && named < pattern.groupCount) throw invalidArgument(0, "either every group has a name, or none does");
  return pattern;
}

function capturesType(source: string | Unknown): Type {
  if (source instanceof Unknown) return "dynamic";
  const { groupCount, groupsByName } = capturingPattern(source);
  if (groupsByName.size > 0) return objectType(Array.from(groupsByName.keys(), (name) => [name, "string"] as const));
  return groupCount === 0 ? "string" : tupleType(new Array<Type>(groupCount).fill("string"));
}

function captures({ groupCount, groupsByName }: Pattern, { groups }: Match): Value {
  const values = groups.map((group) => (group === null ? new Null("string") : normalize(group)));
  if (groupsByName.size > 0)
    return object(Array.from(groupsByName, ([name, at]) => [name, values[at] as Value] as const));
  return groupCount === 0 ? (values[0] as Value) : tuple(values.slice(1));
}

const regex = define({
  parameters: [aString("pattern"), aString("string")],
  returns: ([source]) => capturesType(source),
  body([source, text]) {
    const pattern = capturingPattern(source);
    const [match] = pattern.firstMatch(text);
    if (!match) throw callFailed("the pattern matches no part of the string");
    return captures(pattern, match);
  },
});

const regexall = define({
  parameters: [aString("pattern"), aString("string")],
  returns: ([source]) => listType(capturesType(source)),
  body([source, text]) {
    const pattern = capturingPattern(source);
    return list(
      pattern.allMatches(text).map((match) => captures(pattern, match)),
      capturesType(source),
    );
  },
});

export const regexFunctions: FunctionTable = { regex, regexall };
