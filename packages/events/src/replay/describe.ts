import type { ChangePlanned, CloudReacted, Event, ResourceFailed, StepStarted } from "../events.js";
import type { ObjectId, OutputSource } from "../world.js";

/** What an event is about. An output's address is `output.NAME`. */
export interface EventSubject {
  readonly address?: string | undefined;
  readonly object?: ObjectId | undefined;
}

export function subjectOf(event: Event): EventSubject {
  if ("resource" in event) return event.resource;
  switch (event.type) {
    case "step-started":
    case "step-finished":
    case "unknown-aside":
      return {};
    case "change-planned":
      return { address: event.address };
    case "data-read":
      return event.data;
    case "output-set":
      return { address: `output.${event.output.name}` };
    case "output-withdrawn":
      return { address: `output.${event.name}` };
    default:
      return event;
  }
}

const REASONS = {
  attributes: "an attribute cannot be updated",
  tainted: "it is tainted",
  requested: "that was asked for",
  triggered: "replace_triggered_by fired",
};

const LEFT_BEHIND = {
  nothing: "",
  tainted: ", leaving a tainted object",
  untracked: ", leaving an object that the state does not know",
};

function started({ action, workspace, target, replace, refresh }: StepStarted): string {
  const parts = [
    `${action} started${workspace ? ` in the workspace ${workspace}` : ""}`,
    target?.length && `targeting ${target.join(", ")}`,
    replace?.length && `replacing ${replace.join(", ")}`,
    refresh === false && "with no refresh",
  ];
  return parts.filter(Boolean).join(", ");
}

const ofDeposed = (deposed: boolean | undefined): string => (deposed ? " of a deposed object" : "");

function planned({ action, reason, attributes, deposed }: ChangePlanned): string {
  const names = attributes?.length ? ` (${attributes.join(", ")})` : "";
  const verb = action === "replace-create-first" ? "replace, creating first" : action;
  return `planned: ${verb}${ofDeposed(deposed)}${reason ? `, because ${REASONS[reason]}` : ""}${names}`;
}

function failed({ operation, injected, leaves, deposed }: ResourceFailed): string {
  return `${operation}${ofDeposed(deposed)} failed${injected ? " by an injected fault" : ""}${LEFT_BEHIND[leaves]}`;
}

function nulled(names: readonly string[] | undefined): string {
  return names?.length ? `; its provider stored null for the empty ${names.join(", ")}` : "";
}

function reacted({ object, rule, by, paths = [], now, remnant }: CloudReacted): string {
  const setting = paths.join(", ");
  if (remnant)
    return `object ${object} ${rule === "needs" ? "no longer meets the needs of others" : "left a name taken"}`;
  if (!now)
    return `object ${object} ${rule === "parents" ? "deleted with its parent," : "removed from the cloud by"} object ${by}`;
  if (rule === "stored-form") return `object ${object} has its ${setting} stored in another form`;
  return `object ${object} ${setting ? `has its ${setting} written` : "marked"} by object ${by}`;
}

/** What happened to the event's subject, in a few words. It holds no value but a command that is not sensitive. */
export function describeEvent(event: Event): string {
  switch (event.type) {
    case "step-started":
      return started(event);
    case "step-finished":
      return event.interrupted ? "step interrupted" : event.ok ? "step succeeded" : "step failed";
    case "error-raised": {
      const { summary, file, line } = event.error;
      return `error: ${summary}${file ? ` (${file}${line ? `:${line}` : ""})` : ""}`;
    }
    case "change-planned":
      return planned(event);
    case "operation-started":
      return `${event.operation}${ofDeposed(event.deposed)} started`;
    case "resource-created":
      return `created as object ${event.resource.object}${nulled(event.nulled)}`;
    case "resource-updated":
      return `updated in place${nulled(event.nulled)}`;
    case "resource-failed":
      return failed(event);
    case "resource-refreshed":
      return "refreshed";
    case "resource-imported":
      return `object ${event.resource.object} entered the state${event.deposed ? " as deposed" : ""}`;
    case "resource-moved":
      return `moved to ${event.to}`;
    case "resource-tainted":
      return `object ${event.object} tainted`;
    case "resource-deposed":
      return `object ${event.object} deposed, to make room for its replacement`;
    case "resource-restored":
      return `object ${event.object} restored, as its replacement failed`;
    case "resource-found-missing":
      return `object ${event.object} found missing from the cloud`;
    case "resource-forgotten":
      return `object ${event.object} forgotten, and left in the cloud`;
    case "resource-destroyed":
      return `${event.deposed ? "deposed " : ""}object ${event.object} destroyed`;
    case "data-read":
      return "read";
    case "data-removed":
      return "removed from the state";
    case "provisioner-ran":
    case "provisioner-failed": {
      const command = event.sensitive ? "(sensitive command)" : event.command;
      const outcome = event.type === "provisioner-ran" ? "ran" : "failed";
      return `${event.when} provisioner ${outcome}${command === undefined ? "" : `: ${command}`}`;
    }
    case "output-set":
      return `set${sourcesOf(event.output.sources.map(({ address }) => address))}`;
    case "output-withdrawn":
      return "withdrawn";
    case "cloud-drifted":
      if (event.discovered) return `object ${event.object} seen in the cloud`;
      return `object ${event.object} ${!event.now ? "deleted" : event.address ? "changed" : "made"} in the cloud, outside Terraform`;
    case "cloud-reacted":
      return reacted(event);
    case "unknown-aside":
      return `${event.name}, which only a newer tfsim can explain`;
  }
}

/** An object that an output references in vain. */
export const describeMissing = ({ address, object }: OutputSource): string =>
  object === undefined
    ? `the planned ${address}, which was not created`
    : `${address} (object ${object}), which is not in the state`;

function sourcesOf(addresses: readonly string[]): string {
  if (addresses.length === 0) return "";
  return ` from ${addresses.slice(0, 3).join(", ")}${addresses.length > 3 ? ` and ${addresses.length - 3} more` : ""}`;
}
