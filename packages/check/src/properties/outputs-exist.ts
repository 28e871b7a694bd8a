// Terraform does this to almost any module, so all of it is one cause.
import { danglingOutputs } from "@tfsim/events/dangling-outputs.js";
import { about, type Property } from "./property.js";

export const outputsExist: Property = (played) => {
  const { outcome, move, verdict } = played;
  if (verdict === "declined" || (outcome.ok && move.step.do !== "refresh")) return [];
  const [dangling] = danglingOutputs(outcome.world.state);
  if (!dangling) return [];
  return [
    {
      ...about("outputs-exist", played, `output.${dangling.output.name}`),
      cause: "outputs-exist",
      severity: "note",
      summary: "An output references an object that is missing from state",
      detail: `output.${dangling.output.name} was read from ${dangling.source.address}, which the state does not have.`,
    },
  ];
};
