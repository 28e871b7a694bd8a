// What `check` and `rehearse` take for granted in order to load a folder, where `run` needs to be told.
import { InputError, ifUsable } from "@tfsim/core/diagnostics.js";
import { isLockedByTerraform } from "@tfsim/providers/versions/wanted.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { nameOfExpression } from "@tfsim/sim/engine/guessed-values.js";
import { loadFrom } from "@tfsim/sim/scenario/load-configuration.js";
import type { LoadOptions } from "@tfsim/sim/scenario/load-options.js";
import type { ModulePlace } from "@tfsim/sim/scenario/older-version.js";
import { callOfAbsentFile } from "./inputs/absent-files.js";

const REMEDY = "OpenTofu takes this, so pass --profile opentofu";

/** A guess may let validation reach another file. */
const MOST_ROUNDS = 8;

/** It has text that Terraform cannot read at all, or calls a function that Terraform lacks. */
const strangeIn = ({ loads, diagnostics }: Configuration): number =>
  diagnostics.filter(({ code }) => !loads || code === "call-to-unknown-function").length;

function inItsDialect(place: ModulePlace, options: LoadOptions): Configuration {
  const asked = ifUsable(() => loadFrom(place, options));
  if (asked && strangeIn(asked) === 0) return asked;
  const tofu = ifUsable(() => loadFrom(place, { ...options, profile: "opentofu" }));
  const isTofus = tofu && (!asked || strangeIn(tofu) === 0);
  if (isTofus && options.profile === undefined && !(asked && isLockedByTerraform(asked.files))) {
    const message = "Only OpenTofu can read this folder, so it was checked as with --profile opentofu.";
    return { ...tofu, remarks: [{ code: "opentofu-assumed", message }, ...(tofu.remarks ?? [])] };
  }
  const [problem] = asked?.diagnostics ?? [];
  if (isTofus && problem) throw InputError.from({ ...problem, detail: `${problem.detail} ${REMEDY}.` });
  return asked ?? loadFrom(place, options);
}

/** Whether doing without what the checkout lacks takes an error away. */
function isPartial({ loads, diagnostics }: Configuration, place: ModulePlace, options: LoadOptions): boolean {
  if (diagnostics.length === 0 || options.partial !== undefined) return false;
  const load = (partial: boolean) => ifUsable(() => loadFrom(place, { ...options, called: true, partial }));
  const [whole, part] = [load(false), load(true)];
  if (!whole || !part || (loads && !part.loads)) return false;
  return (part.loads && !whole.loads) || part.diagnostics.length < whole.diagnostics.length;
}

/** The options under which more of it would load. Nothing if there are none. */
function moreLenient(configuration: Configuration, options: LoadOptions): LoadOptions | undefined {
  const { loads, diagnostics } = configuration;
  const calls = loads ? diagnostics.flatMap((diagnostic) => callOfAbsentFile(diagnostic, configuration) ?? []) : [];
  const absent = [...new Set([...(options.absent ?? []), ...calls.map(({ range }) => nameOfExpression(range))])];
  return absent.length > (options.absent?.length ?? 0) ? { ...options, absent } : undefined;
}

export function loadLeniently(place: ModulePlace, options: LoadOptions, round = 0): Configuration {
  const configuration = inItsDialect(place, options);
  if (round === 0 && isPartial(configuration, place, options))
    return loadLeniently(place, { ...options, partial: true }, 1);
  const next = round < MOST_ROUNDS ? moreLenient(configuration, options) : undefined;
  return next ? loadLeniently(place, next, round + 1) : configuration;
}
