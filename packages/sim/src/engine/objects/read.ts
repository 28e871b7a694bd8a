import { withFile } from "@tfsim/core/files/with-file.js";
import { identical } from "@tfsim/core/values/equality.js";
import { isNull, isWhollyKnown, typeOf } from "@tfsim/core/values/inspect.js";
import { toJsonText } from "@tfsim/core/values/json.js";
import { mark, unmarkDeep } from "@tfsim/core/values/marks.js";
import { EPHEMERAL, type Mapping, Unknown } from "@tfsim/core/values/value.js";
import { fileWrittenBy } from "@tfsim/providers/packs/written-files.js";
import { Refusal } from "@tfsim/providers/provider.js";
import type { ReadNode } from "../graph/nodes.js";
import { isInCheck, postconditionsHold, preconditionsHold } from "../walk/conditions.js";
import type { Instance } from "../walk/instance.js";
import { rootInputs } from "../walk/invented-answers.js";
import { settingsFor } from "../walk/providers.js";
import type { Walk } from "../walk/walk.js";
import { decodeInstance } from "./decode.js";
import { marked } from "./marks.js";
import { changing, selector } from "./schema-selection.js";

const computedIn = selector(({ computed }) => computed);

/** What is known of a data source or an ephemeral resource before it is read. */
export function unread({ type: { schema } }: ReadNode, config: Mapping): Mapping {
  const planned = changing(config, computedIn(schema), (item) => (isNull(item) ? new Unknown(typeOf(item)) : item));
  return marked(planned as Mapping, undefined, schema);
}

function ask(walk: Walk, instance: Instance<ReadNode>, config: Mapping): Mapping | undefined {
  const { run } = walk;
  const { node, placement } = instance;
  const type = run.overrides?.read(placement.address, node.provider.address, node.type) ?? node.type;
  const [bare, request] = [unmarkDeep(config) as Mapping, run.request(0, settingsFor(walk, node), instance.address)];
  const inputs = rootInputs(run.configuration, run.vars);
  const provider = node.provider.address;
  const question = { type, name: node.resource.type, address: instance.address, provider, config: bare, inputs };
  // A test's mock answers as Terraform's does.
  const answer = type === node.type ? run.configuration.answers.read(question, request) : type.read(bare, request);
  if (answer instanceof Refusal) {
    run.refused(answer, instance, isInCheck(node));
    return undefined;
  }
  const written = type === node.type ? fileWrittenBy(node.resource.type, bare) : undefined;
  if (written) run.host.files = withFile(run.host.files, written, Buffer.from(toJsonText(bare)));
  return marked(answer, config, type.schema);
}

/** Reads a data source and records it. One in a `check` block that cannot be read only warns, and is unknown. */
export function readData(walk: Walk, instance: Instance<ReadNode>, config: Mapping): boolean {
  const { journal } = walk.run;
  const { node, module, address, key } = instance;
  const value = ask(walk, instance, config);
  if (!value) {
    module.slotOf(node).delete(key);
    return isInCheck(node);
  }
  const stored = journal.world.state.data.get(address);
  if (!stored || !identical(stored.value, value)) {
    const data = { address, type: node.resource.type, provider: node.provider.address, value };
    journal.emit({ type: "data-read", data });
  }
  module.slotOf(node).set(key, address, value);
  return postconditionsHold(walk, instance, value);
}

export function openEphemeral(walk: Walk, instance: Instance<ReadNode>): boolean {
  const { node, module, address, key } = instance;
  const config = preconditionsHold(walk, instance) && decodeInstance(walk, instance);
  const value = config && (isWhollyKnown(config) ? ask(walk, instance, config) : unread(node, config));
  if (!value) return false;
  module.slotOf(node).set(key, address, mark(value, EPHEMERAL));
  return postconditionsHold(walk, instance, value);
}
