import { parseAddress } from "@tfsim/core/addresses.js";
import type { Checkable } from "@tfsim/core/files/json-shape.js";
import type { Json } from "@tfsim/core/values/json.js";
import * as z from "zod/mini";
import type { ByName } from "../knowledge/model.js";

/** From the address of a data source, or of one instance of it, to attributes of its answer. */
export type GivenAnswers = ByName<ByName<Json>>;

export const answersShape = (): z.ZodMiniType<GivenAnswers | undefined> =>
  z.optional(z.record(z.string(), z.record(z.string(), z.unknown() as z.ZodMiniType<Json>)));

/** Throws an `InputError` unless each key of a document's `answers` is the address of a data source. */
export function checkAnswerAddresses(document: Checkable, answers: GivenAnswers = {}): void {
  for (const address of Object.keys(answers)) {
    const mode = parseAddress(address)?.resource?.mode;
    if (mode === "data" || mode === "ephemeral") continue;
    throw document.errorAt(["answers", address], `${JSON.stringify(address)} is not the address of a data source`);
  }
}
