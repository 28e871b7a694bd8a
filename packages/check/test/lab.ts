import { check } from "@tfsim/check/check.js";
import { setupOf } from "@tfsim/check/load-setup.js";
import { Trial } from "@tfsim/check/search/trial.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { LAB } from "../../../test-support/conformance.js";

/** Checks a module that is given as its main.tf, or as several files. */
export function checkText(files, options = {}) {
  const configuration = configurationFrom(typeof files === "string" ? { "main.tf": files } : files, LAB);
  return check(configuration, { runs: 30, remedies: false, ...options });
}

/** What lifecycles showed. A module that is cut down for a test may well have an input that it never reads. */
export const bugsIn = ({ findings }) =>
  findings.filter(({ severity, property }) => severity !== "note" && property !== "has-effect");

export const variable = (name, type, fallback?) =>
  `variable "${name}" {\n type = ${type}\n ${fallback === undefined ? "" : `default = ${fallback}`}\n}\n`;

export const resource = (type, name, ...lines) => `resource "${type}" "${name}" {\n${lines.join("\n")}\n}\n`;

/** The trial after the last move. */
export function played(text, ...moves) {
  const setup = setupOf(configurationFrom({ "main.tf": text }, LAB), {});
  return moves.reduce((trial, move) => trial.after({ version: "current", ...move }), Trial.start(setup));
}

export const apply = (inputs = {}, options = {}) => ({ step: { do: "apply", ...options }, inputs });
