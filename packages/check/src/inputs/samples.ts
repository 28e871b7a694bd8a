import { cached } from "@tfsim/core/cached.js";
import { type Module, modulesOf } from "@tfsim/core/config/module.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import type { CloudForms } from "@tfsim/providers/forms/cloud-forms.js";
import { formsOf, knownCloudOf } from "@tfsim/providers/forms/clouds.js";
import { WORDS } from "@tfsim/providers/forms/sample.js";

export { WORDS };

/** Begins the text that an object from outside the module is given. */
export const OUTSIDE_PREFIX = "outside-";

const isOfHost = (name: string): boolean => knownCloudOf(name) !== formsOf("kubernetes");

const word = (variant: number): string => WORDS[variant % WORDS.length] as string;

function commonest(names: readonly string[]): CloudForms | undefined {
  const counts = new Map<CloudForms, number>();
  for (const cloud of names.map(knownCloudOf)) if (cloud) counts.set(cloud, (counts.get(cloud) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}

function typesFed({ feeds, fields, element }: Usage): string[] {
  const parts = [...fields.values(), ...(element ? [element] : [])];
  return [...feeds.map(({ declaration }) => declaration.resource.type), ...parts.flatMap(typesFed)];
}

/** The cloud of most of the resources that an input is given to. What goes into a cluster comes from its host. */
export const cloudFedBy: (usage: Usage) => CloudForms | undefined = cached((usage) =>
  commonest(typesFed(usage).filter(isOfHost)),
);

/** The cloud that most of a module's resources are in. One that names no cloud mostly stands beside AWS. */
export function mainCloudOf(root: Module): CloudForms {
  const names = [...modulesOf(root)].flatMap(({ resources, providerSources }) => [
    ...providerSources.keys(),
    ...Array.from(resources.values(), ({ type }) => type),
  ]);
  return commonest(names.filter(isOfHost)) ?? formsOf("aws");
}

/** Another string of the same shape. Documents, paths and constants have no safe neighbour, and stay as they are. */
export function neighbourOf(text: string, variant: number): string {
  const network = /^(\d+\.\d+)\.\d+\.\d+\/(\d+)$/.exec(text);
  if (network) return Number(network[2]) > 16 ? `${network[1]}.${200 + variant}.0/24` : `10.${variant}.0.0/16`;
  if (/^[A-Z_]+$|[\n{}]|^\.{0,2}\/|::.*\/\d+$/.test(text)) return text;
  if (/\d[a-f]$/.test(text)) return text.slice(0, -1) + "abcdef"[variant % 6];
  if (/\d/.test(text)) return text.replace(/\d(?=\D*$)/, String(variant + 1));
  // Some share their beginning with the original, to meet in a name that is cut short.
  return /^[a-z]*$/.test(text) && variant < 3 ? word(variant) : `${text}${variant + 2}`;
}
