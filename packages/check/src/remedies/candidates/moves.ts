import { type Address, formatAddress, parseAddress } from "@tfsim/core/addresses.js";
import { isPlainUpgrade } from "../../lifecycle/upgrade.js";
import { movedBlock } from "../../rehearse/moves/moves.js";
import { movesFor } from "../../rehearse/moves/verified.js";
import type { MovedBlock } from "../../rehearse/result.js";
import { blockOf } from "../text/blocks.js";
import { addingAfter } from "../text/edits.js";
import type { Proposer } from "./candidate.js";

/** As much as both addresses end in is left out, so that the move also holds for the instances of other inputs. */
function widened({ from, to }: MovedBlock): MovedBlock {
  const [old, fresh] = [from, to].map(parseAddress) as [Address, Address];
  const own = [old, fresh].map(({ resource }) => formatAddress({ module: [], resource }));
  if (own[0] === own[1] && old.module.length === fresh.module.length)
    return { from: formatAddress({ module: old.module }), to: formatAddress({ module: fresh.module }) };
  const keyless = ({ module, resource }: Address): string =>
    formatAddress({ module, resource: resource && { ...resource, key: undefined } });
  return old.resource?.key === fresh.resource?.key ? { from: keyless(old), to: keyless(fresh) } : { from, to };
}

export const movedBlocks: Proposer = ({ history, last }) => {
  const previous = history.find(({ move }) => move.version === "previous")?.version;
  if (!previous || !isPlainUpgrade(history)) return [];
  const moves = movesFor(last, { versions: { current: last.version, previous }, seed: 1 });
  const { module } = last.version.configuration;
  const [first] = moves.flatMap(({ to }) => {
    const call = parseAddress(to)?.module[0];
    return (call ? module.calls.get(call.name) : last.version.flow.sites.declarationOf(to)?.resource) ?? [];
  });
  const home = first && blockOf(module.moved.at(-1) ?? first);
  if (!home) return [];
  return [moves.map(widened), moves].map((blocks) => {
    const texts = [...new Set(blocks.map(movedBlock))];
    return {
      description: `Add ${texts.length === 1 ? "a moved block" : "moved blocks"}, so that the upgrade keeps the objects.`,
      edits: [addingAfter(home, texts.join("\n").trimEnd().split("\n"))],
      since: "1.1",
    };
  });
};
