import { setupOf } from "@tfsim/check/load-setup.js";
import { EditComparison } from "@tfsim/check/remedies/verify/upgrade.js";
import { configurationFrom } from "@tfsim/sim/scenario/load-configuration.js";
import { describe, expect, it } from "vitest";
import { LAB } from "../../../../test-support/conformance.js";
import { bugsIn, checkText } from "../lab.js";
import { firstBug, flags, IN_USE, remedied, requiring, ZONE } from "./support.js";

const NEEDS_A_NAME = `variable "pooled" {
  type    = bool
  default = false
}

variable "name" {
  type    = string
  default = null
}

resource "lab_object" "pool" {
  count = var.pooled ? 1 : 0
  note  = "\${var.name}-pool"
}

output "label" {
  value = var.name == null ? "none" : var.name
}
`;

describe("inputs that never worked", () => {
  it("are refused by a validation that says what to pass", async () => {
    expect(await remedied(requiring(">= 1.9") + NEEDS_A_NAME)).toContain(`  default = null

  validation {
    condition     = var.pooled ? var.name != null : true
    error_message = "Make sure that name is set when pooled is true."
  }
}`);
  });

  it("are refused by a precondition where a validation cannot read another variable", async () => {
    const after = await remedied(requiring("~> 1.5") + NEEDS_A_NAME);
    expect(after).toContain("precondition {\n      condition     = var.name != null");
    expect(after).toContain("Make sure that name is set, or ask for no lab_object.pool.");
    expect(after).not.toContain("validation");
  });

  it("keep their advice where the oldest Terraform allowed has neither", async () => {
    const bug = await firstBug(requiring(">= 1.1.3") + NEEDS_A_NAME);
    expect([bug.remedy, bug.unguarded]).toEqual([undefined, "set var.name"]);
  });
});

describe("no remedy", () => {
  it("renames two instances that want one name", async () => {
    const { code, remedy } = await firstBug(`variable "names" { default = ["a", "b"] }
resource "lab_object" "repository" {
  count = length(distinct(var.names))
  name  = "repository/\${distinct(var.names)[count.index]}"
}`);
    expect([code, remedy]).toEqual(["object-already-exists", undefined]);
  });

  it("keeps a trigger from firing in every apply", async () => {
    const text = 'resource "terraform_data" "run" { triggers_replace = timestamp() }';
    const [{ property, remedy }] = (await checkText(text, { remedies: true })).findings;
    expect([property, remedy]).toEqual(["converges", undefined]);
  });

  it("leaves a protection out of a stack that has objects, or holds a flag to one value", async () => {
    const { remedy } = await firstBug(`${requiring(">= 1.0")}${flags("keyed")}
resource "aws_kms_key" "this" { count = var.keyed ? 1 : 0 }
resource "aws_s3_bucket" "this" {}
resource "aws_s3_bucket_server_side_encryption_configuration" "this" {
  count  = 1
  bucket = aws_s3_bucket.this.id
  rule {
    apply_server_side_encryption_by_default {
      sse_algorithm     = "aws:kms"
      kms_master_key_id = aws_kms_key.this[0].arn
    }
  }
}`);
    expect(remedy).toBeUndefined();
  });

  it.each([
    ["./pool", "pool/main.tf", true],
    ["acme/pool/lab", ".terraform/modules/pool/main.tf", false],
  ])("edits an installed module: %s", async (source, path, isEdited) => {
    const Modules = [
      { Key: "pool", Source: `registry.terraform.io/${source}`, Dir: ".terraform/modules/pool", Version: "1.0.0" },
    ];
    const { file, remedy } = await firstBug({
      "main.tf": `${ZONE}module "pool" {\n  source = "${source}"\n  zone = var.zone\n}`,
      ".terraform/modules/modules.json": JSON.stringify({ Modules }),
      [path]: IN_USE,
    });
    expect([file, remedy !== undefined]).toEqual([path, isEdited]);
  });

  it("shows a secret", async () => {
    const secret = 'variable "token" {\n  sensitive = true\n  default   = "hunter2-hunter2"\n}\n';
    const { remedy } = await firstBug(
      secret + IN_USE.replace("# forces a new one", "# hunter2-hunter2\n  note = var.token"),
    );
    expect(remedy.diff).toContain("# (sensitive value)");
    expect(remedy.diff).not.toContain("hunter2");
  });
});

it("numbers the lines of a diff as the file does, below a secret of several lines", async () => {
  const secret =
    'variable "key" {\n  sensitive = true\n  default   = <<-KEY\n    first\n    second\n    third\n  KEY\n}\n';
  const hunksWith = async (head) => (await firstBug(head + IN_USE)).remedy.diff.match(/^@@.*/gm);
  expect(await hunksWith(secret)).toEqual(await hunksWith(secret.replace("true", "false")));
});

describe("the comparison of an edit with the module", () => {
  const setup = (text) => setupOf(configurationFrom({ "main.tf": text }, LAB), {});
  const pool = (settings) => `resource "lab_object" "pool" {\n${settings}\n}\n`;
  const compared = (text, declared = {}) =>
    new EditComparison(setup(pool('zone = "a"')), setup(text), { onStep() {} }).replacedWith(
      {},
      { alters: [], replaces: [], ...declared },
    );

  it.each([
    ["another value", pool('zone = "a"\nnote = "new"')],
    ["a value that only a new stack gets", pool('zone = "b"\nlifecycle { ignore_changes = [zone] }')],
    ["a value that only an apply tells", pool("zone = uuid()")],
    ["a dropped resource", pool('count = 0\nzone = "a"')],
  ])("refuses %s", (_what, text) => expect(compared(text)).toBeUndefined());

  it("lists a replacement that is declared", () => {
    const alters = ["lab_object.pool.zone"];
    expect(compared(pool('zone = "b"'), { alters })).toBeUndefined();
    expect(compared(pool('zone = "b"'), { alters, replaces: ["lab_object.pool"] })).toEqual(["lab_object.pool"]);
  });
});

describe("a module with a second bug", () => {
  const TWO_BUGS = `variable "name" { type = string }
variable "logs" { default = true }
variable "queues" { default = ["a", "b"] }

resource "aws_cloudwatch_log_group" "this" {
  count = var.logs ? 1 : 0
  name  = var.name
}
resource "aws_sqs_queue" "q" {
  count = length(var.queues)
  name  = "\${var.name}-\${var.queues[count.index]}"
}
output "log_group" { value = aws_cloudwatch_log_group.this[0].name }
`;

  it("still gets the remedy of the first", async () => {
    const bugs = bugsIn(await checkText(TWO_BUGS, { remedies: true, runs: 40 }));
    expect(bugs.map(({ property }) => property)).toContain("converges");
    expect(bugs.find(({ code }) => code === "invalid-index").remedy.diff).toContain("try(");
  });
});
