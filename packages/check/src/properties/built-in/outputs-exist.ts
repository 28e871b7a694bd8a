// Terraform does this to almost any module, so all of it is one cause.
import { danglingOutputs } from "@tfsim/events/dangling-outputs.js";
import type { PlayedStep } from "../../lifecycle/played-step.js";
import { about, type Complaint, type Property } from "../property.js";

function judge(played: PlayedStep): Complaint[] {
  const { outcome, move, ending } = played;
  if (ending === "declined" || (outcome.ok && move.step.do !== "refresh")) return [];
  const [dangling] = danglingOutputs(outcome.world.state);
  if (!dangling) return [];
  return [
    {
      ...about(property, played, `output.${dangling.output.name}`),
      key: "outputs-exist",
      summary: "An output references an object that is missing from state",
      detail: `output.${dangling.output.name} was read from ${dangling.source.address}, which the state does not have.`,
    },
  ];
}

export const property: Property = {
  name: "outputs-exist",
  promise: "No output references an object that is missing from state.",
  severity: "note",
  judge,
};
