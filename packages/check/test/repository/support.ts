import { checkRepository } from "@tfsim/check/repository/check-repository.js";
import { gather } from "@tfsim/check/repository/gather.js";

/** The result for each folder. */
export async function foldersOf(top, options = {}) {
  const { done, tree } = await checkRepository(top, { runs: 4, workers: 1, remedies: false, ...options });
  return gather(
    done.map((it) => ({ ...it, accepted: [] })),
    tree,
  );
}

export const toldIn = (folders) =>
  folders.flatMap(({ directory, findings }) =>
    findings
      .filter(({ severity, property }) => severity !== "note" && property !== "has-effect")
      .map(({ severity, property, file, line }) => `${directory}: ${severity} ${property} ${file}:${line}`),
  );
