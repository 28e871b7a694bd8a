import type { Declaration } from "./site.js";
import type { Trace } from "./trace.js";
import { type Constant, EACH, type Hint, Usage } from "./usage.js";

export function hint({ usages }: Trace, kind: Hint): void {
  for (const usage of usages) {
    usage.hints.add(kind);
    if (kind === "bool" || kind === "number") usage.names.add(`to${kind}`);
  }
}

export function compare({ usages }: Trace, constants: readonly Constant[]): void {
  for (const usage of usages) for (const constant of constants) usage.literals.add(constant);
}

export function usedAs({ forms }: Trace, name: string): void {
  for (const form of forms) {
    if (form instanceof Usage) form.names.add(name);
    else for (const usage of form.others.usages) usage.names.add(name);
  }
}

/** Bounds the work on one argument, whose parts may share their own parts many times over. */
const MAX_PLACES = 1024;

export function feed(argument: Trace, declaration: Declaration, start: readonly string[]): void {
  const places = [{ trace: argument, path: start }];
  for (const { trace, path } of places) {
    for (const form of trace.forms) {
      if (form instanceof Usage) form.feeds.push({ declaration, path });
      else if (places.length < MAX_PLACES) {
        for (const [step, part] of [...form.fields, [EACH, form.others] as const]) {
          if (part.origins.size > 0) places.push({ trace: part, path: [...path, step] });
        }
      }
    }
  }
}
