import type { Json } from "@tfsim/core/values/json.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { CloudPlace } from "../../../forms/cloud-forms.js";
import type { Path } from "../../../knowledge/model.js";

// The forms of computed values, which a provider binary does not tell.

export interface Subject extends CloudPlace {
  /** The object so far: the values listed before this one are decided. */
  readonly value: Mapping;
  readonly settings: Mapping;
  /** Expands a template. */
  text(template: string): string;
}

/**
 * A computed value. Its strings are a model's templates, which may also name `{account}`, `{region}`, `{partition}`
 * and `{dns}`. What a function gives is taken as it is. Attributes left out of an object are null.
 */
export type Shape = Json | ((subject: Subject) => unknown);

/** A likely value, where a real one could be quite another. A finding that rests on it is at most a warning. */
export class Guess {
  constructor(readonly shape: Shape) {}
}

export const guess = (shape: Shape | Guess): Guess => (shape instanceof Guess ? shape : new Guess(shape));

export type Shapes = Readonly<Record<Path, Shape | Guess>>;

/** Each type's are in the order in which they are decided. A path into a configured block takes a model's plain template. */
export type ShapesByType = Readonly<Record<string, Shapes>>;

export const arn = (service: string, resource: string): string =>
  `arn:{partition}:${service}:{region}:{account}:${resource}`;

export const iamArn = (resource: string): string => `arn:{partition}:iam::{account}:${resource}`;

export const ec2Id = (prefix: string): string => `${prefix}-0{hex:16}`;

export const ec2Object = (prefix: string, kind: string): Shapes => ({
  id: ec2Id(prefix),
  arn: arn("ec2", `${kind}/{id}`),
});

/** An object whose id is its name. */
export const named = (service: string, kind: string, name = "name"): Shapes => ({
  id: `{${name}}`,
  arn: arn(service, `${kind}{${name}}`),
});

/** Attributes that AWS leaves empty unless they are configured. */
export const blank = (...names: string[]): Shapes => Object.fromEntries(names.map((name) => [name, ""]));
export const none = (...names: string[]): Shapes => Object.fromEntries(names.map((name) => [name, []]));

export const PRIVATE_IP = "10.0.1{digits:1}.1{digits:2}";
export const PUBLIC_IP = "203.0.113.1{digits:2}";
export const HOSTED_ZONE = "Z{upper:13}";
export const BASE64: string = btoa("simulated certificate");
