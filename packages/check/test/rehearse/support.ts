import { rehearse } from "@tfsim/check/rehearse/rehearse.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { LAB } from "../../../../test-support/conformance.js";

const filesOf = (version) => (typeof version === "string" ? { "main.tf": version } : version);

/** A version is its main.tf, or several files. One with no `lab` type in it has its own tfsim.json. */
export function loadVersion(version) {
  const files = filesOf(version);
  return configurationFrom(files, Object.values(files).join().includes("lab_") ? LAB : {});
}

export const rehearsed = (before, after, options = {}) =>
  rehearse(loadVersion(after), { from: loadVersion(before), ...options });

export const risksIn = ({ findings }) =>
  findings.flatMap(({ severity, property }) => (severity === "note" ? [] : `${severity} ${property}`));

export const findingOf = ({ findings }, name, wanted = /error|warning/) =>
  findings.find(({ property, severity }) => property === name && wanted.test(severity));

export const block = (type, name, ...lines) => `resource "${type}" "${name}" {\n${lines.join("\n")}\n}\n`;

export const CREATES_FIRST = "lifecycle { create_before_destroy = true }";

export const instance = (name, ami, ...lines) =>
  block("aws_instance", name, `ami = "ami-0${ami.repeat(16)}"`, 'instance_type = "t3.small"', ...lines);

export const bucket = (name, ...lines) => block("aws_s3_bucket", name, 'bucket = "invoices"', ...lines);
