import { REPETITIONS } from "./sketch.js";

const at = (items, pick) => (pick === undefined || items.length === 0 ? undefined : items[pick % items.length]);
const block = (header, lines) => `${header} {\n${lines.filter(Boolean).join("\n").replace(/^/gm, "  ")}\n}\n`;

const TYPES = {
  size: "number",
  flag: "bool",
  names: "list(string)",
  keys: "map(string)",
  zone: "string",
  note: "string",
  tags: "map(string)",
};
const VARIABLES = Object.entries(TYPES).map(([name, type]) => `variable "${name}" { type = ${type} }\n`);

const REPEAT = {
  single: { argument: undefined, key: "" },
  size: { argument: "count = var.size", key: "${count.index}" },
  flag: { argument: "count = var.flag ? 1 : 0", key: "${count.index}" },
  names: { argument: "count = length(var.names)", key: "${var.names[count.index]}" },
  keys: { argument: "for_each = var.keys", key: "${each.key}" },
};

/** An attribute of every instance, as a list. */
function every({ address, repetition }, attribute, form = 0) {
  if (repetition === "single") return `[${address}.${attribute}]`;
  if (repetition !== "keys") return `${address}[*].${attribute}`;
  return form % 2 ? `values(${address})[*].${attribute}` : `[for item in ${address} : item.${attribute}]`;
}

/** An attribute of one instance. A few forms fail when there is none, as in real modules. */
function one(item, attribute, form) {
  if (item.repetition === "single") return `${item.address}.${attribute}`;
  const first = `${item.address}[${item.repetition === "keys" ? '"a"' : 0}].${attribute}`;
  if (form === 11) return first;
  return form % 2 ? `try(${first}, null)` : `concat(${every(item, attribute)}, [null])[0]`;
}

/** The blocks of one module. Each offers the ids of lab objects to those after it. */
class Writer {
  text = [...VARIABLES];
  files = {};
  /** `direct` says that the ids were read from the objects themselves, and not from a copy or a lookup. */
  offers = [];
  resources = [];
  addresses = [];

  constructor(prefix, options) {
    this.prefix = prefix;
    this.options = options;
  }

  ids(reference) {
    return at(this.offers, reference.target)?.ids(reference.form) ?? "[]";
  }

  id(reference) {
    return reference && at(this.offers, reference.target)?.id(reference.form);
  }

  isDirect(references) {
    return references.every(({ target }) => at(this.offers, target)?.direct !== false);
  }

  offerList(list, direct) {
    this.offers.push({ direct, ids: () => list, id: () => `concat(${list}, [null])[0]` });
  }

  offerInstances(item, direct) {
    this.offers.push({ direct, item, ids: (form) => every(item, "id", form), id: (form) => one(item, "id", form) });
  }

  dependsOn(pick) {
    const address = at(this.addresses, pick);
    return address && `depends_on = [${address}]`;
  }

  teardown({ teardown, repetition, type }) {
    if (teardown === "tags" && type === "lab_legacy") return '${lookup(self.tags, "team", "none")}';
    if (teardown !== "each" || repetition !== "keys") return "${self.id}";
    return this.options.eachValueOnDestroy ? "${each.value}" : "${each.key}";
  }

  resource(sketch, name) {
    const { type, repetition, named, zoned, noted, createFirst, ignoresZone } = sketch;
    const isObject = type === "lab_object";
    const [parent, peer] = [this.id(sketch.parent), this.id(sketch.peer)];
    const trigger = at(
      this.resources.filter((other) => other.repetition === "single"),
      sketch.triggeredBy,
    );
    const lifecycle = [
      createFirst && "create_before_destroy = true",
      isObject && ignoresZone && "ignore_changes = [zone]",
      trigger && `replace_triggered_by = [${trigger.address}]`,
    ];
    const provisioner = (command, when) =>
      block('provisioner "local-exec"', [when, 'interpreter = ["lab-shell"]', `command = "${command}"`]);
    this.text.push(
      block(`resource "${type}" "${name}"`, [
        REPEAT[repetition].argument,
        named && `name = "${this.prefix}${sketch.name}-${REPEAT[repetition].key}${zoned ? "${var.zone}" : ""}"`,
        isObject && zoned && "zone = var.zone",
        type === "lab_legacy" ? "tags = var.tags" : noted && "note = var.note",
        isObject && parent && `parent_id = ${parent}`,
        isObject && peer && `peer_id = ${peer}`,
        this.dependsOn(sketch.dependsOn),
        lifecycle.some(Boolean) && block("lifecycle", lifecycle),
        sketch.provisioned && provisioner("up ${self.id}"),
        sketch.teardown && provisioner(`down ${this.teardown(sketch)}`, "when = destroy"),
      ]),
    );
    const item = { address: `${type}.${name}`, repetition, named };
    if (sketch.movedFrom) this.text.push(block("moved", [`from = ${type}.${sketch.name}`, `to = ${item.address}`]));
    // The provider's settings may read any other block, so none may wait for what the provider makes.
    if (type === "gated_record") return;
    this.addresses.push(item.address);
    if (!isObject) return;
    this.resources.push(item);
    this.offerInstances(item, true);
  }

  local({ reads }, name) {
    this.text.push(block("locals", [`${name} = concat(${reads.map((read) => this.ids(read)).join(", ")})`]));
    this.offerList(`local.${name}`, this.isDirect(reads));
  }

  data({ target, indirect }, name) {
    const findable = () => this.resources.filter(({ named, repetition }) => named && repetition === "single");
    const own = { type: "lab_object", repetition: "single", name, named: true, zoned: target % 2 === 0, noted: true };
    if (findable().length === 0) this.resource(own, `${name}_found`);
    const found = at(findable(), target);
    if (indirect) this.text.push(block("locals", [`${name} = ${found.address}.name`]));
    this.text.push(
      block(`data "lab_object" "${name}"`, [`name = ${indirect ? `local.${name}` : `${found.address}.name`}`]),
    );
    this.offerInstances({ address: `data.lab_object.${name}`, repetition: "single" }, false);
  }

  module(sketch, name) {
    const { repetition, input } = sketch;
    const inner = new Writer("${var.prefix}", this.options);
    inner.text.push('variable "prefix" {}\n', 'variable "ids" {}\n');
    inner.offerList("var.ids", !input || this.isDirect([input]));
    inner.blocks(
      named(sketch.blocks).map((own) => (own.type === "gated_record" ? { ...own, type: "lab_object" } : own)),
    );
    const last = inner.offers.at(-1);
    inner.text.push(block('output "ids"', [`value = ${last.ids(0)}`]));
    this.files[`${name}/main.tf`] = inner.text.join("\n");
    this.text.push(
      block(`module "${name}"`, [
        `source = "./${name}"`,
        REPEAT[repetition].argument,
        `prefix = "${sketch.name}-${REPEAT[repetition].key}-"`,
        `ids = ${input ? this.ids(input) : "[]"}`,
        ...Object.keys(TYPES).map((variable) => `${variable} = var.${variable}`),
        this.dependsOn(sketch.dependsOn),
      ]),
    );
    if (sketch.movedFrom) this.text.push(block("moved", [`from = module.${sketch.name}`, `to = module.${name}`]));
    this.addresses.push(`module.${name}`);
    this.offerList(`flatten(${every({ address: `module.${name}`, repetition }, "ids")})`, last.direct);
  }

  blocks(sketches) {
    for (const sketch of sketches) this[sketch.kind](sketch, sketch.renamed ? `${sketch.name}_new` : sketch.name);
  }

  provider(token) {
    const id = this.id(token?.reference);
    const value = !id
      ? '"fixed"'
      : token.guarded
        ? `try(var.flag ? ${id} : "fixed", "other")`
        : `coalesce(${id}, "fixed")`;
    this.text.push(block('provider "gated"', [`token = ${value}`]));
    if (id) this.resource({ type: "gated_record", repetition: "single", noted: true }, "user");
  }

  output({ shape, reads }, position) {
    const items = reads.map(({ target }) => at(this.offers, target)?.item);
    const zipped = at(
      this.resources.filter(({ repetition }) => repetition === "names"),
      reads[0].target,
    );
    let value = `concat(${reads.map((read) => this.ids(read)).join(", ")})`;
    if (shape === "first") value = `[${reads.map((read) => this.id(read) ?? "null").join(", ")}]`;
    if (shape === "zipmap" && zipped) value = `zipmap(var.names, ${zipped.address}[*].id)`;
    if (shape === "notes" && items.every(Boolean)) value = `[${items.map((item) => every(item, "note")).join(", ")}]`;
    this.text.push(block(`output "${this.isDirect(reads) ? "direct" : "copied"}_${position}"`, [`value = ${value}`]));
  }
}

const named = (blocks) => blocks.map((sketch, position) => ({ ...sketch, name: `b${position}` }));

function edited(blocks, edit) {
  const chosen = at(blocks, edit?.block);
  if (!chosen) return blocks;
  const changes = {
    drop: [],
    rename: { ...chosen, renamed: true },
    move: { ...chosen, renamed: true, movedFrom: true },
    repeat: { ...chosen, repetition: at(REPETITIONS, REPETITIONS.indexOf(chosen.repetition) + 1) },
    "create-first": { ...chosen, createFirst: !chosen.createFirst },
  };
  return blocks.flatMap((sketch) => (sketch === chosen ? changes[edit.kind] : sketch));
}

/** The files of one version of a sketch. An output named `direct_*` holds only ids that it read from their objects. */
export function render(sketch, edit, options = {}) {
  const writer = new Writer("", options);
  writer.blocks(edited(named(sketch.blocks), edit));
  writer.provider(sketch.token);
  for (const [position, output] of sketch.outputs.entries()) writer.output(output, position);
  return { ...writer.files, "main.tf": writer.text.join("\n") };
}
