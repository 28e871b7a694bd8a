import type { Ignore } from "@tfsim/check/accept/settle.js";
import { printable } from "@tfsim/core/printable.js";

/** The comments that accept a finding. */
export const usedAmong = (ignores: readonly Ignore[] = []): Ignore[] =>
  ignores.filter(({ status }) => status === "used");

export function ignoreMessage({ property, status }: Ignore): string | undefined {
  const messages = {
    used: undefined,
    unused: `This tfsim:ignore no longer matches a finding of ${property}, and can go.`,
    "no-reason": `This tfsim:ignore gives no reason, so it accepts nothing. Write one after ${property}.`,
    "no-property": `This tfsim:ignore accepts nothing, since there is no property ${JSON.stringify(property)}.`,
    "no-subject": "This tfsim:ignore accepts nothing, since no block or argument comes after it.",
  };
  return messages[status];
}

/** A line for each comment that accepts nothing. */
export function ignoreLines(ignores: readonly Ignore[] = []): string[] {
  return ignores.flatMap((ignore) => {
    const message = ignoreMessage(ignore);
    return message ? printable(`Note: ${ignore.file}:${ignore.line}: ${message}`) : [];
  });
}
