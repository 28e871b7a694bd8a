// Terraform's version constraints, which differ from npm's in `~>`, `!=`, short versions and prereleases.

interface Version {
  readonly numbers: readonly number[];
  readonly prerelease: string | undefined;
}

function parseVersion(text: string): Version | undefined {
  const [, numbers, prerelease] = /^v?(\d+(?:\.\d+)*)(?:-?([a-z\d~][\w.~-]*))?(?:\+[\w.~-]+)?$/i.exec(text) ?? [];
  return numbers === undefined ? undefined : { numbers: numbers.split(".").map(Number), prerelease };
}

/** Prereleases are never ordered, since only an exact constraint selects one. */
function compare({ numbers: left, prerelease: mine }: Version, { numbers: right, prerelease: other }: Version): number {
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    const difference = (left[at] ?? 0) - (right[at] ?? 0);
    if (difference !== 0) return difference;
  }
  return Number(mine === undefined) - Number(other === undefined);
}

function meets(version: Version, condition: string): boolean {
  const [, operator = "=", text = ""] = /^([<>!]?=|[<>]|~>)?\s*(.*)/.exec(condition.trim()) ?? [];
  const bound = parseVersion(text);
  if (!bound) return false;
  const order = compare(version, bound);
  if (operator === "=") return order === 0 && version.prerelease === bound.prerelease;
  if (version.prerelease !== undefined) return false;
  if (operator === "!=") return order !== 0;
  if (operator !== "~>") return order === 0 ? operator.endsWith("=") : order < 0 === operator.startsWith("<");
  return order >= 0 && bound.numbers.slice(0, -1).every((number, at) => number === (version.numbers[at] ?? 0));
}

/** With no constraint, any release will do. */
export function satisfies(text: string, constraint = ">= 0"): boolean {
  const version = parseVersion(text);
  return version !== undefined && constraint.split(",").every((condition) => meets(version, condition));
}

export function newestOf(versions: readonly string[], constraint?: string): string | undefined {
  const fitting = versions.filter((version) => satisfies(version, constraint));
  return fitting.sort((left, right) => compare(parseVersion(left) as Version, parseVersion(right) as Version)).at(-1);
}
