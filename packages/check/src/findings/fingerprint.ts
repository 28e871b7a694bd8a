import { createHash } from "node:crypto";
import { textOf } from "@tfsim/core/diagnostics.js";
import { withoutKeys } from "@tfsim/core/flow/site.js";
import type { Evidence } from "../lifecycle/evidence.js";
import { isPlainUpgrade } from "../lifecycle/upgrade.js";
import { lineOf } from "./location.js";
import { fingerprintedLine } from "./secrets.js";
import { type Spot, spotAt } from "./spots.js";

/**
 * The upgrade itself replaces the object that is refused, or one that it depends on. `-replace` meets the same refusal,
 * and whoever has accepted it for that has not accepted that every caller's next apply fails.
 */
function failsByUpgrade({ breach: { failure, address = "" }, history, last }: Evidence): boolean {
  if (!failure?.refusal || !isPlainUpgrade(history)) return false;
  const { before, plan } = last.outcome;
  const blocks = [withoutKeys(address), ...(before.state.resources.get(address)?.dependencies ?? [])];
  return (plan?.changes ?? []).some(
    ({ address, reason }) =>
      (reason === "attributes" || reason === "triggered") && blocks.includes(withoutKeys(address)),
  );
}

export const digestOf = (parts: readonly (string | undefined)[]): string =>
  createHash("sha256").update(parts.join("\0").replace(/\s+/g, "")).digest("hex").slice(0, 16);

/**
 * The name under which a baseline stores a finding, so what goes into it can never change. It is made of the text
 * at fault, never of line numbers or inputs.
 */
export function fingerprintOf(evidence: Evidence, fileName = evidence.breach.range?.file.name): string {
  const { breach, last, history } = evidence;
  const { failure, property, summary, address = "", range, key, severity } = breach;
  const line = range ? fingerprintedLine(lineOf(range).text, history) : "";
  const { resources } = last.outcome.before.state;
  const blockers = failure?.refusal?.kind === "exists" ? failure.refusal.blockers : [];
  const rivals = [...resources.values()].filter(({ object }) => blockers.includes(object)).map((it) => it.address);
  const blocks = [address, ...rivals].map((other) => withoutKeys(other).replace(/^(?:module\.[^.]+\.)*/, ""));
  let parts = [fileName, property, severity, blocks[0]];
  if (failure?.refusal) parts = [fileName, summary, ...new Set(blocks.sort())];
  else if (failure) parts = [fileName, summary, line, range && textOf(range)];
  else if (severity === "note" || !range) parts = [key];
  if (failsByUpgrade(evidence)) parts.push("upgrade");
  return digestOf(parts);
}

export const spotOf = (evidence: Evidence): Spot =>
  spotAt(evidence.breach.range, evidence.breach.address, (name) => fingerprintOf(evidence, name));
