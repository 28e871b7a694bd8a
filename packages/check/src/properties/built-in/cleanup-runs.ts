// Not checked: objects with only one of the two provisioners, and those deleted behind Terraform's back.
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { eventsOf, type PlayedStep } from "../../lifecycle/played-step.js";
import { about, type Complaint, type Property } from "../property.js";

function judge(played: PlayedStep, history: readonly PlayedStep[]): Complaint[] {
  const deletions = eventsOf([played], "resource-destroyed");
  if (deletions.length === 0) return [];
  const started = history.flatMap((step) =>
    eventsOf([step], "provisioner-ran", "provisioner-failed").map(({ event }) => ({ ...event, version: step.version })),
  );
  return deletions.flatMap(({ event: { address, object } }): Complaint[] => {
    const own = started.filter((provisioner) => provisioner.object === object);
    const [setup] = own;
    if (!setup || own.some(({ when }) => when === "destroy")) return [];
    const provisioners = setup.version.flow.sites.declarationOf(setup.address)?.resource.provisioners ?? [];
    if (!provisioners.some(({ when }) => when === "destroy")) return [];
    return [
      {
        ...about(property, played, address),
        summary: `${withoutKeys(address)} is deleted without its destroy provisioner`,
        detail: "Its create provisioner had started, so whatever that set up is left behind.",
      },
    ];
  });
}

export const property: Property = {
  name: "cleanup-runs",
  promise: "An object whose create provisioner started runs its destroy provisioner.",
  severity: "warning",
  judge,
  advice: () =>
    "Terraform skips destroy provisioners of tainted and deposed objects. Put the cleanup in a resource of its own, without create_before_destroy.",
};
