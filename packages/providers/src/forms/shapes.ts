import type { Json } from "@tfsim/core/values/json.js";
import type { Path } from "../knowledge/model.js";
import type { Attributes } from "./attributes.js";
import type { CloudPlace } from "./cloud-forms.js";

export interface ShapeContext extends CloudPlace {
  /** The object, whose unknown attributes are decided as they are asked for. */
  readonly value: Attributes;
  readonly settings: Attributes;
  /** Expands a template. */
  text(template: string): string;
}

/**
 * A computed value: a model's template, or a function for what no template can say. What a function gives is taken as
 * it is, and if it gives nothing the value is invented. Attributes left out of an object are null.
 */
export type Shape = Json | ((context: ShapeContext) => unknown);

/** A likely value, where a real one could be quite another. A finding that depends on it is at most a warning. */
export class Guess {
  constructor(readonly shape: Shape) {}
}

export const guess = (shape: Shape | Guess): Guess => (shape instanceof Guess ? shape : new Guess(shape));

export type Shapes = Readonly<Record<Path, Shape | Guess>>;

export type ShapesByType = Readonly<Record<string, Shapes>>;
