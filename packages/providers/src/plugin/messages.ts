// The messages of the provider plugin protocol, as they look once decoded. protocol.ts gives their field numbers.

/** A value in msgpack; see values.ts. */
export interface Packed {
  readonly msgpack?: Uint8Array;
}

/** One of the three is set. */
export interface WireStep {
  readonly attribute?: string;
  readonly key?: string;
  readonly index?: number;
}

export interface WirePath {
  readonly steps: readonly WireStep[];
}

export const SEVERITY_ERROR = 1;

export interface Problem {
  readonly severity?: number;
  readonly summary?: string;
  readonly detail?: string;
  readonly path?: WirePath;
}

export interface WireAttribute {
  readonly name: string;
  /** The type in JSON. A nested attribute has `nested` instead. */
  readonly type?: Uint8Array;
  readonly nested?: { readonly attributes: readonly WireAttribute[]; readonly nesting: number };
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
  readonly writeOnly?: boolean;
}

export interface WireNestedBlock {
  readonly name: string;
  readonly block?: WireBlock;
  readonly nesting: number;
  readonly minItems?: number;
  readonly maxItems?: number;
}

export interface WireBlock {
  readonly attributes: readonly WireAttribute[];
  readonly blocks: readonly WireNestedBlock[];
}

export interface WireSchema {
  readonly version?: number;
  readonly block?: WireBlock;
}

export interface WireParameter {
  readonly name: string;
  readonly type: Uint8Array;
  readonly nullable?: boolean;
}

export interface WireFunction {
  readonly parameters: readonly WireParameter[];
  readonly variadic?: WireParameter;
  readonly result: { readonly type: Uint8Array };
}

export interface PluginResponse {
  readonly problems?: readonly Problem[];
}

export interface Schemas extends PluginResponse {
  readonly provider?: WireSchema;
  readonly resources?: Readonly<Record<string, WireSchema>>;
  readonly data?: Readonly<Record<string, WireSchema>>;
  readonly ephemeral?: Readonly<Record<string, WireSchema>>;
  readonly functions?: Readonly<Record<string, WireFunction>>;
}

export interface Identities extends PluginResponse {
  readonly resources?: Readonly<Record<string, { readonly attributes: readonly { readonly name: string }[] }>>;
}

/** Asks to validate, read or open a block. */
export interface Configured {
  readonly type: string;
  readonly config: Packed;
}

/** A provider refuses a write-only argument unless its client says that it knows them. */
export const CAPABILITIES = { writeOnly: true } as const;

/** What a provider keeps with an object for itself. Terraform hands it back unread. */
export interface Private {
  readonly private?: Uint8Array;
}

export interface Change extends Private {
  readonly type: string;
  readonly prior: Packed;
  /** The proposed value when planning, the planned one when applying. */
  readonly next: Packed;
  readonly config: Packed;
}

export interface ValueAnswer extends PluginResponse {
  readonly value?: Packed;
}

export interface ChangeAnswer extends ValueAnswer, Private {
  /** The provider is built on the legacy SDK, and Terraform forgives its inconsistencies. */
  readonly legacy?: boolean;
}

export interface PlanAnswer extends ChangeAnswer {
  readonly replaces?: readonly WirePath[];
}

/** An object as the state has it. */
export interface Typed extends Private {
  readonly type: string;
  readonly value: Packed;
}

type Empty = Record<string, never>;

/** The request and the answer of each call. */
export interface Calls {
  schemas: [Empty, Schemas];
  identities: [Empty, Identities];
  validateProvider: [{ readonly config: Packed }, PluginResponse];
  validateResource: [Configured & { readonly capabilities?: typeof CAPABILITIES }, PluginResponse];
  validateData: [Configured, PluginResponse];
  validateEphemeral: [Configured, PluginResponse];
  configure: [{ readonly terraformVersion?: string; readonly config: Packed }, PluginResponse];
  upgrade: [{ readonly type: string; readonly stored: { readonly json: Uint8Array } }, ValueAnswer];
  read: [Typed, ValueAnswer & Private];
  plan: [Change, PlanAnswer];
  apply: [Change, ChangeAnswer];
  import: [{ readonly type: string; readonly id: string }, PluginResponse & { readonly found?: readonly Typed[] }];
  readData: [Configured, ValueAnswer];
  openEphemeral: [Configured, ValueAnswer];
  closeEphemeral: [{ readonly type: string }, PluginResponse];
  stop: [Empty, Empty];
}

export type Call = keyof Calls;
export type RequestOf<C extends Call> = Calls[C][0];
export type AnswerOf<C extends Call> = Calls[C][1];
