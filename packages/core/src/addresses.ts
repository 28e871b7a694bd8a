/** A `count` index, a `for_each` key, or nothing for a block that has neither. */
export type InstanceKey = number | string | undefined;

export type ResourceMode = "managed" | "data" | "ephemeral";

export interface ModuleStep {
  readonly name: string;
  readonly key: InstanceKey;
}

export interface ResourceStep {
  readonly mode: ResourceMode;
  readonly type: string;
  readonly name: string;
  readonly key: InstanceKey;
}

/** A module, a resource or an instance of either, as in `-target` and `moved`. */
export interface Address {
  readonly module: readonly ModuleStep[];
  readonly resource?: ResourceStep;
}

export interface ResourceAddress extends Address {
  readonly resource: ResourceStep;
}

export function formatKey(key: InstanceKey): string {
  if (key === undefined) return "";
  if (typeof key === "number") return `[${key}]`;
  return `[${JSON.stringify(key).replace(/([$%])\{/g, "$1$1{")}]`;
}

/** `module.a[0].module.b.`: ready to have a resource appended, and empty for the root. */
export function modulePrefix(module: readonly ModuleStep[]): string {
  return module.map(({ name, key }) => `module.${name}${formatKey(key)}.`).join("");
}

/** The key of a resource in `Module.resources`. */
export function resourceId({ mode, type, name }: Omit<ResourceStep, "key">): string {
  return mode === "managed" ? `${type}.${name}` : `${mode}.${type}.${name}`;
}

export function formatAddress({ module, resource }: Address): string {
  const prefix = modulePrefix(module);
  return resource ? prefix + resourceId(resource) + formatKey(resource.key) : prefix.slice(0, -1);
}

/** The address of the block that declares an object: the same without any key. */
export function blockAddress({ module, resource }: Address): string {
  const steps = module.map(({ name }) => `module.${name}`);
  return (resource ? [...steps, resourceId(resource)] : steps).join(".");
}

const STEP =
  /([\p{ID_Start}_][\p{ID_Continue}-]*)(?:\[\s*(\d+|"(?:[^"\\]|\\["\\nrt]|\\u[\da-fA-F]{4})*")\s*\])?(?:\.(?!$)|$)/uy;

function parseKey(text: string | undefined): InstanceKey {
  if (text === undefined) return undefined;
  if (!text.startsWith('"')) return Number(text);
  const escaped = text.replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return (JSON.parse(escaped) as string).replace(/([$%])\1\{/g, "$1{").normalize("NFC");
}

/** Gives nothing for text that is no address. */
export function parseAddress(text: string): Address | undefined {
  const steps: ModuleStep[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < text.length; ) {
    const match = STEP.exec(text);
    if (!match) return undefined;
    steps.push({ name: match[1] as string, key: parseKey(match[2]) });
  }
  const module: ModuleStep[] = [];
  while (steps.length >= 2 && steps[0]?.name === "module" && steps[0].key === undefined) {
    module.push(steps.splice(0, 2)[1] as ModuleStep);
  }
  if (steps.length === 0) return module.length > 0 ? { module } : undefined;
  if (steps.slice(0, -1).some(({ key }) => key !== undefined)) return undefined;
  const first = steps[0]?.name;
  const mode = first === "data" || first === "ephemeral" ? first : "managed";
  if (mode !== "managed" || (first === "resource" && steps.length === 3)) steps.shift();
  const [type, named] = steps;
  if (!type || !named || steps.length > 2) return undefined;
  return { module, resource: { mode, type: type.name, name: named.name, key: named.key } };
}

/** Whether `inner` is `outer` or lies within it. A missing key on `outer`'s last step stands for every instance. */
export function contains(outer: Address, inner: Address): boolean {
  const last = outer.resource ? -1 : outer.module.length - 1;
  const inModule = outer.module.every(({ name, key }, depth) => {
    const step = inner.module[depth];
    return step?.name === name && (step.key === key || (depth === last && key === undefined));
  });
  if (!inModule || !outer.resource) return inModule;
  return (
    inner.module.length === outer.module.length &&
    inner.resource !== undefined &&
    resourceId(inner.resource) === resourceId(outer.resource) &&
    (outer.resource.key === undefined || outer.resource.key === inner.resource.key)
  );
}
