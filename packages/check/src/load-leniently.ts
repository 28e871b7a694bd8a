// What `check` and `rehearse` take for granted in order to load a folder, where `run` needs to be told.
import { InputError, ifUsable } from "@tfsim/core/diagnostics.js";
import { isEncrypted } from "@tfsim/core/files/elsewhere.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { nameOfExpression } from "@tfsim/sim/engine/guessed-values.js";
import { loadConfiguration } from "@tfsim/sim/scenario/load-configuration.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import { callOfAbsentFile } from "./inputs/absent-files.js";

const REMEDY = "OpenTofu takes this, so pass --profile opentofu";

/** A guess may let validation reach another file. */
const MOST_ROUNDS = 8;

/** It has text that Terraform cannot read at all, or calls a function that Terraform lacks. */
const strangeIn = ({ loads, diagnostics }: Configuration): number =>
  diagnostics.filter(({ code }) => !loads || code === "call-to-unknown-function").length;

function inItsDialect(directory: string, options: LoadOptions): Configuration {
  const asked = ifUsable(() => loadConfiguration(directory, options));
  if (asked && strangeIn(asked) === 0) return asked;
  const tofu = ifUsable(() => loadConfiguration(directory, { ...options, profile: "opentofu" }));
  const isTofus = tofu && (!asked || strangeIn(tofu) === 0);
  if (isTofus && options.profile === undefined) {
    const message = "Only OpenTofu can read this folder, so it was checked as with --profile opentofu.";
    return { ...tofu, remarks: [{ code: "opentofu-assumed", message }, ...(tofu.remarks ?? [])] };
  }
  const [problem] = asked?.diagnostics ?? [];
  if (isTofus && problem) throw InputError.from({ ...problem, detail: `${problem.detail} ${REMEDY}.` });
  return asked ?? loadConfiguration(directory, options);
}

/** The options under which more of it would load. Nothing if there are none. */
function moreLenient(configuration: Configuration, options: LoadOptions): LoadOptions | undefined {
  const { loads, files, diagnostics } = configuration;
  const isLocked = diagnostics.some(({ range }) => range && isEncrypted(files, range.file.name));
  if (isLocked && !options.locked) return { ...options, locked: true };
  const calls = loads ? diagnostics.flatMap((diagnostic) => callOfAbsentFile(diagnostic, configuration) ?? []) : [];
  const guessed = [...new Set([...(options.guessed ?? []), ...calls.map(({ range }) => nameOfExpression(range))])];
  return guessed.length > (options.guessed?.length ?? 0) ? { ...options, guessed } : undefined;
}

export function loadLeniently(directory: string, options: LoadOptions, round = 0): Configuration {
  const configuration = inItsDialect(directory, options);
  const next = round < MOST_ROUNDS ? moreLenient(configuration, options) : undefined;
  return next ? loadLeniently(directory, next, round + 1) : configuration;
}
