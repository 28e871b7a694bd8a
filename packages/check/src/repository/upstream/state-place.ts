// Where a stack keeps its state, and where a data source looks for one, as far as the text tells.
import { posix } from "node:path";
import type { Module } from "@tfsim/core/config/module.js";
import type { Declaration, Site } from "@tfsim/core/flow/site.js";
import type { Body, Expression } from "@tfsim/core/syntax/ast.js";
import { readPartOfBody } from "@tfsim/core/syntax/body.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";
import { shapeOf } from "@tfsim/core/syntax/shape.js";
import { asMap } from "@tfsim/core/syntax/static.js";
import type { Value } from "@tfsim/core/values/value.js";
import { blocksIn } from "../../inputs/partial-scope.js";

/** Stands in a text for a part that is not known before a plan. */
export const ANY = "\0";

export interface StatePlace {
  readonly backend: string;
  /** The bucket, the account or the organization, by setting. */
  readonly store: ReadonlyMap<string, string>;
  /** What tells the state from others in the store. A partial backend may leave it to `terraform init`. */
  readonly name: string | undefined;
}

const STORE = ["bucket", "storage_account_name", "container_name", "organization"];
const NAME = ["key", "prefix", "path", "address", "schema_name", "secret_suffix", "name"];
const SETTINGS = shapeOf({ optional: [...STORE, ...NAME, "backend", "config", "workspace"] });
const DEEPEST = 12;

const settingsIn = (body: Body): [string, Expression][] =>
  Array.from(readPartOfBody(body, SETTINGS, []).attributes, ([name, { value }]) => [name, value]);

/** Follows locals, and variables up to the root's own. */
export class Spelling {
  constructor(private readonly inputs: ReadonlyMap<string, Value>) {}

  textOf(written: Expression | undefined, at: Site, depth = 0): string {
    const [found, site] = this.#follow(written, at, depth);
    if (typeof found === "string") return found;
    if (found?.kind === "literal") return typeof found.value === "string" ? found.value : ANY;
    return found?.kind === "template" ? found.parts.map((part) => this.textOf(part, site, depth + 1)).join("") : ANY;
  }

  /** The texts of an object by key, with those of the objects in it. */
  entriesOf(written: Expression | undefined, at: Site, depth = 0): [string, string][] {
    const [found, site] = this.#follow(written, at, depth);
    return ((typeof found === "object" && asMap(found)) || []).flatMap(({ key, value }): [string, string][] => {
      const inner = this.entriesOf(value, site, depth + 1);
      return inner.length > 0 ? inner : [[this.textOf(key, site), this.textOf(value, site)]];
    });
  }

  #follow(written: Expression | undefined, site: Site, depth: number): [Expression | string | undefined, Site] {
    if (depth > DEEPEST) return [undefined, site];
    if (written?.kind === "group") return this.#follow(written.inner, site, depth + 1);
    if (written?.kind !== "traversal") return [written, site];
    const { root, steps } = written;
    const name = steps.length === 1 && steps[0]?.kind === "attribute" ? steps[0].name : "";
    const { module, caller } = site;
    if (root === "path") return [name === "module" ? module.directory : ".", site];
    if (root === "local") return this.#follow(module.locals.get(name)?.value, site, depth + 1);
    if (root !== "var") return [undefined, site];
    const passed = caller?.call.inputs.get(name);
    if (caller && passed) return this.#follow(passed.value, caller.site, depth + 1);
    const value = (caller ? undefined : this.inputs.get(name)) ?? module.variables.get(name)?.default;
    return [typeof value === "string" ? value : undefined, site];
  }
}

/** The states of one stack's workspaces count as one. `directory` is that of the root module. */
function placeOf(backend: string, entries: readonly [string, string][], directory: string): StatePlace {
  const settings = new Map(entries);
  const key = NAME.find((it) => settings.has(it));
  const written = key && settings.get(key);
  const store = new Map(entries.filter(([it]) => STORE.includes(it)));
  if (backend === "local") {
    const path = posix.join(directory, written ?? "terraform.tfstate");
    return { backend, store, name: path.replace(/terraform\.tfstate\.d\/[^/]+\//, "") };
  }
  const name = backend === "remote" && key === "prefix" ? written + ANY : written?.replace(/^env:\/[^/]+\/|\/$/g, "");
  return { backend, store, name };
}

export function statePlaceOf(module: Module, directory: string, spelling: Spelling): StatePlace {
  const bodies = module.hasBackend ? module.files.map((file) => parseFile(file, [])) : [];
  const settings = blocksIn(bodies, "terraform").map(({ body }) => body);
  const block = [...blocksIn(settings, "backend", ["type"]), ...blocksIn(settings, "cloud")].at(-1);
  if (!block) return placeOf("local", [], directory);
  const entries = [block, ...blocksIn([block.body], "workspaces")]
    .flatMap(({ body }) => settingsIn(body))
    .map(([name, value]): [string, string] => [name, spelling.textOf(value, { prefix: "", module })]);
  return placeOf(block.labels[0] ?? "remote", entries, directory);
}

export function placeReadBy({ site, resource }: Declaration, directory: string, spelling: Spelling): StatePlace {
  const settings = new Map(settingsIn(resource.body));
  const text = (name: string): string => spelling.textOf(settings.get(name), site);
  if (resource.type === "tfe_outputs") {
    return placeOf(
      "remote",
      [
        ["organization", text("organization")],
        ["name", text("workspace")],
      ],
      directory,
    );
  }
  const entries = spelling.entriesOf(settings.get("config"), site);
  return placeOf(text("backend"), entries.length > 0 ? entries : [["name", ANY]], directory);
}
