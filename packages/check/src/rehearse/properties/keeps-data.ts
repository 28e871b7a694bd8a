// It reads the plan, so an apply that fails early hides no loss that the next attempt would bring.

import { withoutKeys } from "@tfsim/core/flow/site.js";
import { property as searched } from "../../properties/built-in/keeps-data.js";
import { about, type Complaint, type Property } from "../../properties/property.js";
import { fateOf, lossesIn } from "../../properties/worth.js";

export const keepsData: Property = {
  name: searched.name,
  promise: "The change deletes no object that holds data.",
  severity: "error",
  judges: () => true,
  judge: (played, history) =>
    lossesIn(history).map((loss): Complaint => {
      const { address, status, object } = loss.tracked;
      const { cloud } = played.outcome.world;
      const isSpared = !played.outcome.ok && cloud.objects.has(object);
      // A create that never finished may have left nothing worth keeping, which only its owner knows.
      const severity = status === "tainted" ? "warning" : "error";
      return {
        ...about(keepsData, played, address),
        key: `${keepsData.name} ${withoutKeys(address)} ${severity}`,
        severity,
        summary: `The change deletes ${withoutKeys(address)}, which holds data`,
        detail: `${address} ${fateOf(loss)}${isSpared ? ", once the apply gets that far" : ""}.`,
        assumes: loss.assumes,
      };
    }),
  advice: (evidence) => {
    const { breach, last } = evidence;
    const own = last.outcome.plan?.changes.filter(({ address }) => address === breach.address) ?? [];
    if (own.some(({ reason }) => reason === "tainted")) return "If it is sound, keep it with terraform untaint.";
    return own.some(({ deposed }) => deposed) ? "Copy its data to the new object first." : searched.advice?.(evidence);
  },
};
