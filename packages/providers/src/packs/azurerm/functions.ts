import { cached } from "@tfsim/core/cached.js";
import { invalidArgument } from "@tfsim/core/functions/call-error.js";
import { define, type FunctionTable, onString } from "@tfsim/core/functions/definition.js";
import { aString } from "@tfsim/core/functions/parameters.js";
import { map, object } from "@tfsim/core/values/build.js";
import { mapType, objectType } from "@tfsim/core/values/type.js";
import type { IdTable } from "../../forms/id-table.js";
import { AZURE_IDS } from "./forms.js";

/** A kind of object, and the name of one. */
type Segment = readonly [kind: string, name: string];

const TEXTS = [
  "full_resource_type",
  "resource_group_name",
  "resource_name",
  "resource_provider",
  "resource_scope",
  "resource_type",
  "subscription_id",
];

/** Azure's own spelling of each word of an id, by its lower case. */
const spellingsIn = cached((table: IdTable) => {
  const words = table.templates().flatMap((template) => template.split("/"));
  const spellings = new Map(words.map((word) => [word.toLowerCase(), word]));
  for (const word of ["resourceGroups", "subscriptions", "providers"]) spellings.set(word.toLowerCase(), word);
  return spellings;
});

const spelt = (word: string): string => spellingsIn(AZURE_IDS).get(word.toLowerCase()) ?? word;

/** The provider also refuses the id of a kind of object that it does not know. */
function segmentsOf(id: string): Segment[] {
  const words = id.replace(/^\//, "").split("/");
  const segments = words.flatMap((word, at): Segment[] => {
    const [kind, name = ""] = [spelt(word), words[at + 1]];
    return at % 2 === 0 ? [[kind, kind === "providers" ? spelt(name) : name]] : [];
  });
  const isRooted = ["subscriptions", "providers"].includes(segments[0]?.[0] ?? "");
  if (isRooted && segments.at(-1)?.[0] !== "providers" && segments.flat().every(Boolean)) return segments;
  throw invalidArgument(0, "it is not the id of an Azure resource");
}

const idOf = (segments: readonly Segment[]): string => segments.map(([kind, name]) => `/${kind}/${name}`).join("");

function parse(id: string): ReturnType<typeof object> {
  const all = segmentsOf(id);
  const start = all.findLastIndex(([kind]) => kind === "providers");
  // What extends another resource has all of that one's id as its scope.
  const isExtension = all.findIndex(([kind]) => kind === "providers") < start;
  const above = new Map(isExtension ? [] : start < 0 ? all : all.slice(0, start));
  const own = start < 0 ? all.slice(-1) : all.slice(start + 1);
  const [type = "", name = ""] = own.at(-1) ?? [];
  const provider = all[start]?.[1] ?? "";
  return object({
    full_resource_type: [provider, ...own.map(([kind]) => kind)].join("/"),
    parent_resources: map(own.slice(0, -1), "string"),
    resource_group_name: above.get("resourceGroups") ?? "",
    resource_name: start < 0 ? "" : name,
    resource_provider: provider,
    resource_scope: isExtension ? idOf(all.slice(0, start)) : "",
    resource_type: type,
    subscription_id: above.get("subscriptions") ?? "",
  });
}

export const azureFunctions = (): FunctionTable => ({
  normalise_resource_id: onString("id", (id) => idOf(segmentsOf(id))),
  parse_resource_id: define({
    parameters: [aString("id")],
    returns: objectType([...TEXTS.map((name) => [name, "string"] as const), ["parent_resources", mapType("string")]]),
    body: ([id]) => parse(id),
  }),
});
