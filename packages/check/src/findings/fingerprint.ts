import { createHash } from "node:crypto";
import { textOf } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Evidence } from "../lifecycle/evidence.js";

export const digestOf = (parts: readonly (string | undefined)[]): string =>
  createHash("sha256").update(parts.join("\0").replace(/\s+/g, "")).digest("hex").slice(0, 16);

/**
 * The name under which a baseline stores a finding, so what goes into it can never change. It is made of the text
 * at fault, never of line numbers, inputs or the command that met it.
 */
export function fingerprintOf({ breach, last }: Evidence, line: string): string {
  const { failure, property, summary, address = "", range, key, severity } = breach;
  const { resources } = last.outcome.before.state;
  const blockers = failure?.refusal?.kind === "exists" ? failure.refusal.blockers : [];
  const rivals = [...resources.values()].filter(({ object }) => blockers.includes(object)).map((it) => it.address);
  const blocks = [address, ...rivals].map((other) => withoutKeys(other).replace(/^(?:module\.[^.]+\.)*/, ""));
  let parts = [range?.file.name, property, severity, blocks[0]];
  if (failure?.refusal) parts = [range?.file.name, summary, ...new Set(blocks.sort())];
  else if (failure) parts = [range?.file.name, summary, line, range && textOf(range)];
  else if (severity === "note" || !range) parts = [key];
  return digestOf(parts);
}
