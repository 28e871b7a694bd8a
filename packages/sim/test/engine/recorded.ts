import { readFileSync } from "node:fs";
import { loadScenario } from "@tfsim/sim/scenario/load-scenario.js";
import { runScenario } from "@tfsim/sim/scenario/run-scenario.js";
import { LAB } from "../../../../test-support/conformance.js";

export const recorded = (folder, binary) => JSON.parse(readFileSync(`${folder}/expected.${binary}.json`, "utf8"));

export async function simulate(folder, options = {}, seed = 0) {
  return runScenario(await loadScenario(`${folder}/scenario.json`, { ...LAB, ...options }), { seed }).steps;
}

const labelOf = ({ summary, origin }) => (origin === "core" ? summary.replace(/^Cycle.*/, "Cycle") : `${origin} error`);

/** The form of the recordings: sorted, with each generated id named after where and when it was first seen. */
export function asRecorded(steps) {
  const names = new Map();
  const counts = {};
  return steps.map(({ ok, errors, changes, resources, outputs, commands }) => {
    for (const { address, id } of resources) {
      if (!(id?.length >= 8) || names.has(id)) continue;
      counts[address] = (counts[address] ?? 0) + 1;
      names.set(id, `<${address.replaceAll('"', "'")}#${counts[address]}>`);
    }
    let text = JSON.stringify({
      changes: changes.map(({ action, address }) => `${action} ${address}`),
      resources: resources.map(({ address, status }) => (status === "ready" ? address : `${address} (${status})`)),
      outputs,
      commands,
    });
    for (const id of [...names.keys()].sort((a, b) => b.length - a.length)) text = text.split(id).join(names.get(id));
    const named = JSON.parse(text);
    for (const list of [named.changes, named.resources, named.commands]) list.sort();
    return { ok, errors: [...new Set(errors.map(labelOf))].sort(), ...named };
  });
}
