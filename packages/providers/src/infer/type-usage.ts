import { memoized } from "@tfsim/core/cached.js";
import type { Condition, Module } from "@tfsim/core/config/module.js";
import { sourceOf } from "@tfsim/core/config/provider-names.js";
import { Flow, flowOf } from "@tfsim/core/flow/flow.js";
import type { Usage } from "@tfsim/core/flow/usage.js";
import type { Json } from "@tfsim/core/values/json.js";
import type { Section } from "../knowledge/model.js";
import { learnFromTests, type Tested } from "./compared.js";

/** The usages of all the blocks of one type, or of the same part of each, taken together. */
export class TypeUsage {
  readonly usages: readonly Usage[];
  readonly isBlock: boolean;

  constructor(
    usages: readonly Usage[],
    private readonly tested?: Tested,
  ) {
    this.isBlock = usages.some(({ written }) => written.has("block"));
    // A block type's elements have its own fields, so that what is read of them meets what is written.
    const all = new Set(usages);
    if (this.isBlock) for (const { element } of all) if (element) all.add(element);
    this.usages = [...all];
  }

  some(test: (usage: Usage) => boolean): boolean {
    return this.usages.some(test);
  }

  get isWritten(): boolean {
    return this.some(({ written }) => written.size > 0);
  }

  /** A test that reads an argument checks what was written, which is no sign that the provider computes it. */
  get seemsComputed(): boolean {
    const { tested, isWritten } = this;
    if (this.some((usage) => Boolean(tested?.nulls.has(usage)))) return false;
    return this.some((usage) => usage.isRead && !(isWritten && tested?.reads.has(usage)));
  }

  /** Its type, when a test shows it. */
  get type(): Json | undefined {
    return this.usages.map((usage) => this.tested?.types.get(usage)).find(Boolean);
  }

  get fieldNames(): string[] {
    return [...new Set(this.usages.flatMap(({ fields }) => [...fields.keys()]))];
  }

  /** Nothing when no block's usage has it. */
  part(pick: (usage: Usage) => Usage | undefined): TypeUsage | undefined {
    const parts = this.usages.flatMap((usage) => pick(usage) ?? []);
    return parts.length > 0 ? new TypeUsage(parts, this.tested) : undefined;
  }

  field(name: string): TypeUsage {
    return this.part(({ fields }) => fields.get(name)) ?? new TypeUsage([]);
  }
}

export interface UsageIndex {
  settings(source: string): TypeUsage;
  /** The ids of all the provider's types. */
  ids(source: string): TypeUsage;
  type(source: string, section: Section, type: string): TypeUsage;
}

const SECTIONS = { managed: "resources", data: "data", ephemeral: "ephemeral" } as const;

/** What a configuration, and the assertions of its tests, write to and read from each type. */
export function indexUsage(root: Module, asserts: readonly Condition[] = []): UsageIndex {
  const flow = asserts.length > 0 ? new Flow(root) : flowOf(root);
  const tested = asserts.length > 0 ? learnFromTests(flow, asserts) : undefined;
  const byType = memoized((): Usage[] => []);
  for (const declaration of flow.sites.declarations.values()) {
    const { provider, mode, type } = declaration.resource;
    byType(`${sourceOf(declaration.site.module, provider)} ${SECTIONS[mode]} ${type}`).push(flow.usageOf(declaration));
    byType(sourceOf(declaration.site.module, provider)).push(flow.usageOf(declaration));
  }
  return {
    settings: (source) => new TypeUsage([flow.settingsOf(source)]),
    ids: (source) => new TypeUsage(byType(source)).field("id"),
    type: (source, section, type) => new TypeUsage(byType(`${source} ${section} ${type}`), tested),
  };
}
