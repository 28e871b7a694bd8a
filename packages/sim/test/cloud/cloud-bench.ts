import { toPlain } from "@tfsim/core/values/json.js";
import { evolve } from "@tfsim/events/evolve.js";
import { misfit } from "@tfsim/events/invariants/events-fit.js";
import { Engine } from "@tfsim/sim/engine/engine.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { expect } from "vitest";
import { fileWith } from "../../../../test-support/scratch.js";

export const TEXT = { type: "string" };
export const NUMBER = { type: "number" };
export const FLAG = { type: "bool" };
export const TEXTS = { type: ["set", "string"] };
export const computed = (attribute) => ({ ...attribute, optional: true, computed: true });

/** A type with an `id`, and a `name` that replaces it. */
export const typeWith = (attributes, rules = {}) => ({
  schema: { attributes: { id: { type: "string", computed: true }, name: TEXT, ...attributes } },
  force_new: ["name"],
  ...rules,
});

const plainCloud = ({ objects, remnants }) =>
  [objects, remnants].map((all) => all?.map(({ value, links }) => [toPlain(value), links]).toJS());

/** Takes a model through steps. A text is HCL with `;` for a new line. Every step must fold to the world that it left. */
export class CloudBench {
  engine = new Engine();
  #configuration;

  constructor(readonly model = {}) {}

  step(step, text?) {
    if (text !== undefined) {
      this.#configuration = configurationFrom(
        { "main.tf": text.replaceAll(";", "\n") },
        { model: fileWith("tfsim.json", this.model) },
      );
      expect(this.#configuration.diagnostics.map(({ detail }) => detail)).toEqual([]);
    }
    const outcome = this.engine.step(this.#configuration, step);
    const events = outcome.events.map(({ event }) => event);
    let world = outcome.before;
    for (const event of events) {
      expect(misfit(event, world)).toBeUndefined();
      world = evolve(world, event);
    }
    expect(plainCloud(world.cloud)).toEqual(plainCloud(outcome.world.cloud));
    return {
      ok: outcome.ok,
      errors: outcome.failures.map(({ diagnostic }) => diagnostic.detail),
      refusal: outcome.failures[0]?.refusal,
      isCloseCall: outcome.failures[0]?.isCloseCall,
      reactions: events.filter(({ type }) => type === "cloud-reacted"),
      changes: events.flatMap(({ type, action, address }) => (type === "change-planned" ? `${action} ${address}` : [])),
    };
  }

  /** An apply that must succeed. */
  applied(text?) {
    const result = this.step({ do: "apply" }, text);
    expect(result.errors).toEqual([]);
    return result;
  }

  apply = (text?) => this.step({ do: "apply" }, text);
  destroy = () => this.step({ do: "destroy" });

  plan(text?) {
    const result = this.step({ do: "plan" }, text);
    expect(result.errors).toEqual([]);
    return result.changes;
  }

  objectAt = (address) => this.engine.world.state.resources.get(address).object;
  live = (address) => toPlain(this.engine.world.cloud.objects.get(this.objectAt(address)).value);
  typeOf = (name) => this.#configuration.providers(`hashicorp/${name.split("_")[0]}`).managed(name);
}

/** A resource block, by its address. */
export const block = (address, body = "") => `resource "${address.replace(".", '" "')}" {;${body};};`;
