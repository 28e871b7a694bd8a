import { applyPatch } from "diff";
import { bugsIn, checkText } from "../lab.js";

export const lines = (...texts) => `${texts.join("\n")}\n`;

/** The first bug of a module, with its remedy if it has one. */
export async function firstBug(files, options = {}) {
  const bugs = bugsIn(await checkText(files, { remedies: true, ...options }));
  const bug = bugs.find(({ property }) => property !== "can-be-called-twice");
  if (!bug) throw new Error("the module has no bug to mend");
  return bug;
}

/** main.tf after the diff of its first bug's remedy. */
export async function remedied(text, options = {}) {
  const { remedy } = await firstBug(text, options);
  return remedy && applyPatch(text, remedy.diff, { autoConvertLineEndings: false });
}

export const ZONE = `variable "zone" {
  type    = string
  default = "a"
}
`;

export const IN_USE = `${ZONE}
resource "lab_object" "pool" {
  zone = var.zone # forces a new one
}

resource "lab_object" "listener" {
  peer_id = lab_object.pool.id
}
`;

export const flags = (...names) =>
  names.map((name) => `variable "${name}" {\n  type    = bool\n  default = true\n}\n`).join("\n");

export const requiring = (constraint) => `terraform {\n  required_version = "${constraint}"\n}\n`;
