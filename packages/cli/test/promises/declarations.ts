// Lists all that the published declarations let a program reach. TypeScript 7 has no API to ask, but what it emits is
// regular: a statement starts in the first column, and each member on a line of its own, one indent in.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:interface|class|type|function|const) ([\w$]+)/;
const oneLine = (text) => text.replace(/\s+/g, " ").trim();

function read(file) {
  const text = readFileSync(file, "utf8").replace(/\s*\/\*[\s\S]*?\*\/(?:\s+(?=\w+\??:))?/g, "");
  const [declared, linked] = [new Map(), new Map()];
  for (const statement of text.split(/\n(?=\w)/).map((part) => part.trim())) {
    const [, name] = DECLARATION.exec(statement) ?? [];
    if (name) declared.set(name, [...(declared.get(name) ?? []), statement.replace(/^(export )?(declare )?/, "")]);
    const [, names, path] = /^(?:import|export) (?:type )?\{(.*)\} from "(\..*)\.js"/s.exec(statement) ?? [];
    for (const [, original, alias] of names?.matchAll(/(?:type )?([\w$]+)(?: as ([\w$]+))?/g) ?? []) {
      linked.set(alias ?? original, [resolve(dirname(file), `${path}.d.ts`), original]);
    }
  }
  return { declared, linked };
}

/** One line for each member of a type and each alternative of a union, so that an addition changes no other line. */
function linesOf(name, statement) {
  const [, head, body] = /^((?:interface|class) [^\n]*)\{\n(.*)\}$/s.exec(statement) ?? [];
  if (head) {
    const members = body.split(/\n(?= {4}[\w$#[])/).map(oneLine);
    return [head.trim(), ...members.filter((line) => /^(?!#|private )./.test(line)).map((line) => `${name}: ${line}`)];
  }
  const [, union] = /^type \w+ = ([^{(<]*\|[^{(<]*);$/.exec(statement) ?? [];
  if (union) return union.split("|").map((alternative) => `type ${name} | ${alternative.trim()}`);
  const [, table] = /^const \w+: \{\n(.*)\};$/s.exec(statement) ?? [];
  // Only the keys of a table are reached, through `keyof`.
  if (table) return Array.from(table.matchAll(/^ {4}readonly (\S+):/gm), ([, key]) => `const ${name} has ${key}`);
  return [oneLine(statement)];
}

export function surfaceOf(entryPoints) {
  const [lines, seen] = [new Set(), new Set()];
  function visit(file, name) {
    if (seen.has(`${file} ${name}`)) return;
    seen.add(`${file} ${name}`);
    const { declared, linked } = read(file);
    if (linked.has(name)) visit(...linked.get(name));
    for (const line of (declared.get(name) ?? []).flatMap((statement) => linesOf(name, statement))) {
      lines.add(line);
      for (const [, used] of line.replace(/"[^"]*"/g, "").matchAll(/\b([A-Z]\w*)\b/g)) visit(file, used);
    }
  }
  for (const [entry, file] of Object.entries(entryPoints)) {
    for (const name of read(file).linked.keys()) {
      lines.add(`${entry} exports ${name}`);
      visit(file, name);
    }
  }
  return [...lines];
}
