import type { Module } from "@tfsim/core/config/module.js";
import { withoutCredentials } from "@tfsim/core/config/remote/address.js";
import { notInstalled, standInCalls } from "@tfsim/core/config/remote/missing.js";
import { positionOf } from "@tfsim/core/diagnostics.js";
import { Sites } from "@tfsim/core/flow/site.js";
import type { ConfigurationRemark } from "../engine/remark.js";

const GUESSED = "Its resources and arguments were not checked, and its outputs were guessed";

/** One for each module that has a stand-in, at the first of its calls. */
export function remarksOnMissingModules(root: Module): ConfigurationRemark[] {
  if (standInCalls(root).length === 0) return [];
  const remarks = new Map<string, ConfigurationRemark>();
  for (const { guessed, module, caller } of new Sites(root).all.values()) {
    if (!guessed || !caller) continue;
    const { source, range } = caller.call;
    const absence = notInstalled({ ...caller.call, ...module.standIn });
    const { file = range.file.name, line = positionOf(range).line, calls: earlier = [] } = remarks.get(absence) ?? {};
    const calls = [...earlier, guessed.address];
    const message = `${absence} ${GUESSED}, for ${calls.join(", ")}.`;
    remarks.set(absence, {
      code: "module-not-installed",
      message,
      source: withoutCredentials(source),
      calls,
      file,
      line,
    });
  }
  return [...remarks.values()];
}
