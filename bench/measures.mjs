// What the rows have in common.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { vpc, writeCase } from "./cases.mjs";
import { inRepository, medianOf, node, tfsim } from "./processes.mjs";

export const VPC = "terraform-aws-vpc";

export const figure = (number) => number.toLocaleString("en-US", { maximumSignificantDigits: 3 });
export const time = (seconds) => (seconds < 1 ? `${figure(seconds * 1000)} ms` : `${figure(seconds)} s`);
export const cost = ({ seconds, mebibytes }) => `${time(seconds)}, ${figure(mebibytes)} MiB`;
export const ratio = (number) => `${figure(number)}×`;

/** A row that cannot run with the options given. */
export class Skipped extends Error {}

export const script = (name, ...args) => JSON.parse(node([inRepository(`bench/${name}.mjs`), ...args]).output);
export const wholeRun = (scenario, repeats) => medianOf(repeats, () => tfsim(["run", scenario]));
export const written = ({ scratch }, name, description) => writeCase(join(scratch, name), description);

export function checkout({ modules }, name) {
  if (modules && existsSync(join(modules, name))) return resolve(modules, name);
  throw new Skipped(`needs --modules with a checkout of ${name} in it`);
}

export const vpcScenario = (context) => written(context, "vpc", vpc(checkout(context, VPC)));
