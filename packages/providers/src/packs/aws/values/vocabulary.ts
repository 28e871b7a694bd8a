import type { Shapes } from "../../../forms/shapes.js";

// The forms of computed values, which a provider binary does not tell.

export const arn = (service: string, resource: string): string =>
  `arn:{place.partition}:${service}:{place.region}:{place.account}:${resource}`;

export const iamArn = (resource: string): string => `arn:{place.partition}:iam::{place.account}:${resource}`;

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
