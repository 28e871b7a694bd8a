import { elementsOf, isNull } from "@tfsim/core/values/inspect.js";
import { type BlockSchema, isSingle } from "@tfsim/core/values/schema.js";
import { Mapping, type Value } from "@tfsim/core/values/value.js";
import { type Problem, SEVERITY_ERROR } from "@tfsim/providers/plugin/messages.js";

/** The two checks that Terraform leaves to providers and that a simulation makes too, under the same labels. */
export function problemsWith(config: Value | undefined, { attributes, blocks }: BlockSchema): Problem[] {
  if (!(config instanceof Mapping)) return [];
  const own = [...attributes].flatMap(([name, { required, optional, computed }]) => {
    const isSet = !isNull(config.get(name) as Value);
    if (isSet ? optional || required || !computed : !required) return [];
    const summary = isSet ? "Value for unconfigurable attribute" : "Missing required argument";
    return { severity: SEVERITY_ERROR, summary, detail: `See "${name}".` };
  });
  const nested = [...blocks].flatMap(([name, { nesting, block }]) => {
    const value = config.get(name) as Value;
    const objects = isSingle(nesting) ? [value] : elementsOf(value);
    return objects.flatMap((object) => problemsWith(object, block));
  });
  return [...own, ...nested];
}
