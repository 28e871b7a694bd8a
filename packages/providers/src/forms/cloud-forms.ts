import type { Section } from "../knowledge/model.js";
import type { Attributes } from "./attributes.js";
import type { Shapes } from "./shapes.js";

/** Where an object lives. Templates name each part as `{place.PART}`. */
export interface CloudPlace {
  /** An AWS account, an Azure subscription, a Google project or a Kubernetes cluster. */
  readonly account: string;
  /** An Azure location too. */
  readonly region: string;
  readonly zone: string;
  /** Which of the cloud's separate worlds it is, such as `aws-cn`. */
  readonly partition: string;
  /** The DNS suffix of the partition's endpoints. */
  readonly dns: string;
}

/**
 * A template, in which `$` stands for the last word of the type's name. Of several, a provider computes the first and
 * callers pass any. A function gets all the names that the value goes by, the matching one first.
 */
export type TextForm = string | readonly string[] | ((names: readonly string[], type: string) => string | undefined);

/** The form of the strings with such a name: of those that callers give, those that providers compute, or both. */
export type NamedForm = readonly [name: RegExp, form: TextForm, only?: "given" | "computed"];

export interface ShapedType {
  readonly type: string;
  readonly section: Section;
  /** The names of its computed attributes. */
  readonly computed: readonly string[];
}

/** What the values of one cloud look like. */
export interface CloudForms {
  placeOf(value: Attributes, settings: Attributes): CloudPlace;
  /** Settings that give a provider an account of its own, for an alias whose settings only a caller knows. */
  settingsApart(alias: string): { readonly [setting: string]: string };
  /** Tried before the forms that all clouds share. */
  readonly byName: readonly NamedForm[];
  /** What is known of a type's computed values. A model's own templates come first. */
  shapesOf?(type: ShapedType): Shapes;
}
