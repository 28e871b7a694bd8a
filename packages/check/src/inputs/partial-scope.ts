// Examples and tests are only read for ideas. They may call modules that are not at hand, or be broken, so nothing
// here is an error: what cannot be worked out is unknown.

import { posix } from "node:path";
import { sourceFile } from "@tfsim/core/config/folder.js";
import { impliedProviderName, sourceOf } from "@tfsim/core/config/provider-names.js";
import { type Diagnostic, ifUsable } from "@tfsim/core/diagnostics.js";
import { decodeBody } from "@tfsim/core/eval/body/decode.js";
import { emptyObject } from "@tfsim/core/eval/body/implied.js";
import { evaluate } from "@tfsim/core/eval/evaluate.js";
import type { Host, Reference, Scope } from "@tfsim/core/eval/scope.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import type { Block, Body, Expression } from "@tfsim/core/syntax/ast.js";
import { readAttributes, readPartOfBody } from "@tfsim/core/syntax/body.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { shapeOf } from "@tfsim/core/syntax/shape.js";
import { applyConstraint, readTypeConstraint } from "@tfsim/core/values/constraint.js";
import { ConversionError } from "@tfsim/core/values/convert.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { Mapping, UNKNOWN, type Value } from "@tfsim/core/values/value.js";
import { EMPTY_WORLD } from "@tfsim/events/world.js";
import type { Configuration } from "@tfsim/sim/engine/configuration.js";
import { StepHost } from "@tfsim/sim/engine/host.js";

export type WrittenValues = ReadonlyMap<string, Value>;

export function pathsIn(files: FileSystem, directory: string): string[] {
  const names = ifUsable(() => files.list(directory)) ?? [];
  return names.filter((name) => !name.startsWith(".")).map((name) => posix.join(directory, name));
}

export const holdsModule = (files: FileSystem, folder: string): boolean =>
  pathsIn(files, folder).some((path) => path.endsWith(".tf"));

/** The bodies of the files in a folder whose names match. */
export function bodiesIn(files: FileSystem, directory: string, pattern: RegExp): Body[] {
  return pathsIn(files, directory).flatMap((path) => {
    const bytes = pattern.test(path) ? ifUsable(() => files.read(path)) : undefined;
    return bytes ? parseFile(sourceFile(bytes, path, []), []) : [];
  });
}

export function blocksIn(bodies: readonly Body[], type: string, labels: readonly string[] = []): Block[] {
  return bodies.flatMap((body) => readPartOfBody(body, shapeOf({ blocks: { [type]: labels } }), []).blocks);
}

export function argumentOf({ body }: Block, name: string): Expression | undefined {
  return readPartOfBody(body, shapeOf({ optional: [name] }), []).attributes.get(name)?.value;
}

/** Evaluates as much as needs no state: variables, locals, paths, and data sources that look nothing up. */
export class PartialScope implements Scope {
  readonly host: Host;
  readonly #definitions = new Map<string, () => Value>();
  readonly #values = new Map<string, Value>();

  constructor(
    private readonly configuration: Configuration,
    private readonly directory = ".",
    bodies: readonly Body[] = [],
    variables: WrittenValues = new Map(),
  ) {
    this.host = new StepHost(configuration, 0, 0);
    for (const block of blocksIn(bodies, "variable", ["name"])) {
      this.#definitions.set(`var.${block.labels[0]}`, () => this.#defaultOf(block));
    }
    for (const { body } of blocksIn(bodies, "locals")) {
      for (const [name, { value }] of readAttributes(body, [])) {
        this.#definitions.set(`local.${name}`, () => this.valueOf(value));
      }
    }
    for (const block of blocksIn(bodies, "data", ["type", "name"])) {
      this.#definitions.set(`data.${block.labels.join(".")}`, () => this.#read(block));
    }
    for (const [name, value] of variables) this.#values.set(`var.${name}`, value);
  }

  valueOf(expression: Expression | undefined): Value {
    return expression ? evaluate(expression, this, []) : UNKNOWN;
  }

  /** The arguments of a body that name variables of the module being checked. */
  inputsIn(body: Body): WrittenValues {
    const known = [...readAttributes(body, [])].filter(([name]) => this.configuration.module.variables.has(name));
    return new Map(known.map(([name, { value }]) => [name, this.valueOf(value)]));
  }

  resolve(reference: Reference): Value {
    if (reference.kind === "path") return this.directory;
    if (reference.kind === "self") return UNKNOWN;
    const key = reference.kind === "resource" ? reference.id : `${reference.kind}.${reference.name}`;
    if (!this.#values.has(key)) {
      // Stands in while the value is being worked out, so that a cycle ends.
      this.#values.set(key, UNKNOWN);
      this.#values.set(key, this.#definitions.get(key)?.() ?? UNKNOWN);
    }
    return this.#values.get(key) as Value;
  }

  #defaultOf(variable: Block): Value {
    const [written, type] = [this.valueOf(argumentOf(variable, "default")), argumentOf(variable, "type")];
    const value = type && isWhollyKnown(written) ? applyConstraint(written, readTypeConstraint(type, [])) : written;
    return value instanceof ConversionError ? written : value;
  }

  #read({ labels: [name = ""], body }: Block): Value {
    const provider = this.configuration.providers(sourceOf(this.configuration.module, impliedProviderName(name)));
    const type = provider.data(name);
    if (!type || type.guesses.schema) return UNKNOWN;
    const diagnostics: Diagnostic[] = [];
    const settings = decodeBody(body, type.schema, this, diagnostics);
    if (diagnostics.length > 0 || !isWhollyKnown(settings)) return UNKNOWN;
    const { cloud } = EMPTY_WORLD;
    const answer = type.read(settings, { cloud, object: 0, seed: 0, time: 0, settings: emptyObject(provider.schema) });
    return answer instanceof Mapping ? answer : UNKNOWN;
  }
}
