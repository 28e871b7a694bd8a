import type { Json } from "@tfsim/core/values/json.js";
import * as z from "zod/mini";
import { answersShape } from "../../answers/given.js";
import { validationShape } from "../../validation/validation-shape.js";
import { FAIL_LEVELS, MODEL_VERSION, type Model, SEVERITY_SETTINGS } from "../model.js";
import { blockShape, byName, flag } from "./block-shape.js";
import { ruleShapes } from "./rule-shapes.js";

/** What a model file may hold. schemas/tfsim.schema.json is this shape, for editors. */
export function modelShape(): z.ZodMiniType<Model> {
  const json = z.unknown() as z.ZodMiniType<Json>;
  const names = z.array(z.string());
  const paths = z.optional(names);
  const schema = z.optional(blockShape("refused"));
  const common = {
    schema,
    defaults: z.optional(byName(json)),
    computed: z.optional(byName(json)),
    validation: z.optional(validationShape()),
  };
  const reference = z.strictObject({ type: z.string(), by: z.optional(z.string()), outside: flag });
  const rules = ruleShapes();
  const family = z.strictObject({ types: z.union([z.string(), names]), has: paths, lacks: paths, ...rules });
  const resource = z.strictObject({
    ...common,
    ...rules,
    force_new: paths,
    undecided: paths,
    identity: paths,
    unique: z.optional(z.union([names, z.array(names)])),
    references: z.optional(byName(z.union([z.string(), reference]))),
    empty_as_null: paths,
    unset_as_zero: paths,
    computed_blocks: paths,
    legacy: flag,
  });
  const parameter = z.strictObject({ name: z.string(), type: json, is_nullable: flag });
  const signature = z.strictObject({
    parameters: z.optional(z.array(parameter)),
    variadic_parameter: z.optional(parameter),
    return_type: json,
  });
  const provider = z.strictObject({
    version: z.optional(z.string()),
    functions: z.optional(byName(signature)),
    schema,
    requires: paths,
  });
  const variable = z.strictObject({ value: z.optional(json), values: z.optional(z.array(json).check(z.minLength(1))) });
  return z.strictObject({
    $schema: z.optional(z.string()),
    version: z.optional(z.literal(MODEL_VERSION)),
    providers: z.optional(byName(provider)),
    resources: z.optional(byName(resource)),
    families: z.optional(z.array(family)),
    data: z.optional(byName(z.strictObject({ ...common, finds: z.optional(z.string()), by: paths }))),
    ephemeral: z.optional(byName(z.strictObject(common))),
    modules: z.optional(byName(z.string())),
    variables: z.optional(byName(variable)),
    answers: answersShape(),
    keep: paths,
    available: paths,
    severity: z.optional(byName(z.enum(SEVERITY_SETTINGS))),
    fail_on: z.optional(z.enum(FAIL_LEVELS)),
    baseline: z.optional(z.string()),
    exclude: paths,
    environments: z.optional(byName(z.strictObject({ var_files: paths, workspace: z.optional(z.string()) }))),
  });
}
