import { formatKey } from "@tfsim/core/addresses.js";
import { shellWord } from "@tfsim/core/shell-word.js";
import type { RecoveryStep } from "../../findings/finding.js";

/** Stands where the reader must put an id from the cloud. */
const SOME_ID = "ID";

function wordsOf(step: RecoveryStep): string[] {
  if (step.do === "import") return ["import", step.address, step.id ?? SOME_ID];
  if ("address" in step) return [...step.do.split(" "), step.address];
  const { target = [], replace = [] } = step;
  return [step.do, ...target.map((it) => `-target=${it}`), ...replace.map((it) => `-replace=${it}`)];
}

export const commandOf = (step: RecoveryStep, binary: string): string =>
  [binary, ...wordsOf(step).map(shellWord)].join(" ");

export const importBlock = (address: string, id: string | null): string =>
  `import {\n  to = ${address}\n  id = ${formatKey(id ?? SOME_ID).slice(1, -1)}\n}`;
