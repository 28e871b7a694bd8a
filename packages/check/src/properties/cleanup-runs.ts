// Not checked: objects with only one of the two provisioners, and those deleted behind Terraform's back.
import { withoutKeys } from "@tfsim/core/flow/site.js";
import { about, eventsOf, type Property, type Violation } from "./property.js";

export const cleanupRuns: Property = (played, history) => {
  const deletions = eventsOf([played], "resource-destroyed");
  if (deletions.length === 0) return [];
  const started = history.flatMap((step) =>
    eventsOf([step], "provisioner-ran", "provisioner-failed").map(({ event }) => ({ ...event, version: step.version })),
  );
  return deletions.flatMap(({ event: { address, object } }): Violation[] => {
    const own = started.filter((provisioner) => provisioner.object === object);
    const [setup] = own;
    if (!setup || own.some(({ when }) => when === "destroy")) return [];
    const provisioners = setup.version.flow.sites.declarationOf(setup.address)?.resource.provisioners ?? [];
    if (!provisioners.some(({ when }) => when === "destroy")) return [];
    return [
      {
        ...about("cleanup-runs", played, address),
        severity: "warning",
        summary: `${withoutKeys(address)} is deleted without its destroy provisioner`,
        detail: "Its create provisioner had started, so whatever that set up is left behind.",
      },
    ];
  });
};
