import { shapeOf } from "../../syntax/shape.js";
import type { Output } from "../module.js";
import { readConditions, readDependsOn } from "./meta-arguments.js";
import { type Declaration, mergedBody, type Reader } from "./reader.js";
import { readType } from "./variable.js";

const ARGUMENTS = ["description", "depends_on", "sensitive", "ephemeral", "deprecated"];
const BLOCKS = { precondition: [], postcondition: [] };
const SHAPES = {
  terraform: shapeOf({ required: ["value"], optional: [...ARGUMENTS, "type"], blocks: BLOCKS }),
  opentofu: shapeOf({ required: ["value"], optional: ARGUMENTS, blocks: BLOCKS }),
};

export function readOutput(block: Declaration, reader: Reader): Output | undefined {
  const name = block.labels[0] as string;
  const content = reader.body(mergedBody(block), SHAPES[reader.dialect]);
  const { attributes, blocks } = content;
  reader.checkName(name, "invalid-output-name", block.range);
  reader.string(attributes.get("description"));
  reader.string(attributes.get("deprecated"));
  for (const { range } of blocks.filter(({ type }) => type === "postcondition")) {
    reader.error("postconditions-are-not-allowed", "An output can only have preconditions.", range);
  }
  const value = attributes.get("value")?.value;
  return (
    value && {
      range: block.range,
      name,
      value,
      constraint: readType(attributes.get("type")?.value, reader),
      sensitive: reader.bool(attributes.get("sensitive")) ?? false,
      ephemeral: reader.bool(attributes.get("ephemeral")) ?? false,
      dependsOn: readDependsOn(content, reader),
      preconditions: readConditions(blocks, "precondition", reader),
    }
  );
}
