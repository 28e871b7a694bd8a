// The modules and scenarios that are measured. Each is written into a folder of its own.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const PAIRS = readFileSync(new URL("pairs.tf", import.meta.url), "utf8");
const RELEASE = 'variable "release" {\n  default = "a"\n}\n';
const LIFECYCLE = [{ do: "apply" }, { do: "apply", vars: { release: "b" } }, { do: "destroy" }];

const resource = (name, ...lines) => `resource "terraform_data" "${name}" {\n  ${lines.join("\n  ")}\n}\n`;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function copyModule(from, to) {
  cpSync(from, to, { recursive: true, filter: (path) => !/[\\/]\.(git|terraform|terraform\.lock\.hcl)$/.test(path) });
}

/** Gives the path of the scenario file. */
export function writeCase(folder, { files = {}, steps = LIFECYCLE, copyOf }) {
  if (copyOf) copyModule(copyOf, folder);
  for (const [name, text] of Object.entries({ ...files, "scenario.json": JSON.stringify({ steps }) })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, "scenario.json");
}

/** Half of the resources are updated by the second apply, which replaces the other half. */
export const pairs = (resources) => ({ files: { "main.tf": PAIRS, "terraform.tfvars": `size = ${resources / 2}\n` } });

const service = (index) => `
resource "aws_sqs_queue" "s${index}" {
  name                      = "\${var.name}-${index}"
  message_retention_seconds = var.retention
}
resource "aws_sns_topic" "s${index}" {
  name = "\${var.name}-${index}"
}
resource "aws_sns_topic_subscription" "s${index}" {
  topic_arn = aws_sns_topic.s${index}.arn
  protocol  = "sqs"
  endpoint  = aws_sqs_queue.s${index}.arn
}
resource "aws_cloudwatch_log_group" "s${index}" {
  name = "/\${var.name}/${index}"
  tags = var.tags
}
resource "aws_ssm_parameter" "s${index}" {
  name  = "/\${var.name}/${index}/queue"
  type  = "String"
  value = aws_sqs_queue.s${index}.url
}
`;

const STACK_INPUTS = `variable "name" { default = "shop" }
variable "retention" { default = 3600 }
variable "tags" { default = { team = "web" } }
`;

/** Services of five AWS resources each, all written out. */
export const awsStack = (resources) => ({
  files: { "main.tf": STACK_INPUTS + times(resources / 5, service).join("") },
});

/** A repository of small stacks, each in a folder of its own. */
export const repository = (folders) => ({
  files: Object.fromEntries(times(folders, (index) => [`stack${index}/main.tf`, STACK_INPUTS + service(index)])),
});

const ZONES = ["a", "b", "c"];
const NETWORK = {
  name: "x",
  cidr: "10.0.0.0/16",
  azs: ZONES.map((zone) => `eu-west-1${zone}`),
  private_subnets: ZONES.map((_, index) => `10.0.${index + 1}.0/24`),
  public_subnets: ZONES.map((_, index) => `10.0.${index + 101}.0/24`),
  enable_nat_gateway: true,
};

/** `module` is a checkout of terraform-aws-modules/terraform-aws-vpc. */
export const vpc = (module) => ({
  copyOf: module,
  steps: [
    { do: "apply", vars: NETWORK },
    { do: "apply", vars: { ...NETWORK, single_nat_gateway: true, tags: { team: "web" } } },
    { do: "destroy" },
  ],
});

/** Two blocks of `size / 2` instances, of which each in the second evaluates `expression` over the whole first. */
function eachReading(expression) {
  return (size) => {
    const disks = resource("disk", `count = ${size / 2}`, 'input = format("%s-%d", var.release, count.index)');
    const hosts = resource("host", `count = ${size / 2}`, `triggers_replace = ${expression}`);
    return { files: { "main.tf": RELEASE + disks + hosts } };
  };
}

function chain(size) {
  const input = (index) => (index === 0 ? "var.release" : `terraform_data.link${index - 1}.output`);
  const links = times(size, (index) => resource(`link${index}`, `input = ${input(index)}`));
  return { files: { "main.tf": RELEASE + links.join("") } };
}

function moduleInstances(size) {
  const call = `module "unit" {\n  source = "./unit"\n  count = ${size}\n  release = var.release\n}\n`;
  const reader = resource("reader", `count = ${size}`, "input = module.unit[count.index].id");
  const disk = resource("disk", "input = var.release");
  const host = resource("host", "triggers_replace = terraform_data.disk.output");
  const output = 'output "id" {\n  value = terraform_data.host.id\n}\n';
  return { files: { "main.tf": RELEASE + call + reader, "unit/main.tf": RELEASE + disk + host + output } };
}

function forEach(size) {
  const keys = `flatten([for a in range(${size / 100}) : [for b in range(100) : format("k%d-%d", a, b)]])`;
  const disks = resource("disk", `for_each = toset(${keys})`, "input = var.release");
  const hosts = resource("host", "for_each = terraform_data.disk", "triggers_replace = each.value.output");
  return { files: { "main.tf": RELEASE + disks + hosts } };
}

function movedBlocks(size) {
  const moved = (index) => `moved {\n  from = terraform_data.old${index}\n  to = terraform_data.new${index}\n}\n`;
  const blocks = times(size, (index) => resource(`new${index}`, "input = var.release") + moved(index));
  return { files: { "main.tf": RELEASE + blocks.join("") } };
}

function manySteps(size) {
  const applies = times(size - 1, (index) => ({ do: "apply", vars: { release: `r${index}` } }));
  return { ...pairs(10), steps: [...applies, { do: "destroy" }] };
}

/** Each is measured at `size` and at a tenth of it. `resources` is how many the first apply must create. */
export const GROWTH = {
  chain: { title: "resources in one chain of dependencies", size: 5000, make: chain, resources: (size) => size },
  modules: { title: "module instances", size: 1000, make: moduleInstances, resources: (size) => 3 * size },
  "for-each": { title: "keys of a `for_each`", size: 10_000, make: forEach, resources: (size) => 2 * size },
  moved: { title: "resources, each with a `moved` block", size: 2000, make: movedBlocks, resources: (size) => size },
  steps: { title: "steps of a scenario", size: 1000, make: manySteps, resources: () => 10 },
  ...Object.fromEntries(
    Object.entries({
      splat: "element(terraform_data.disk[*].output, count.index)",
      conditional: '(var.release != "" ? terraform_data.disk : [])[count.index].output',
      loop: "[for disk in terraform_data.disk : disk.output][count.index]",
      concat: 'element(concat(terraform_data.disk[*].output, [""]), count.index)',
    }).map(([name, expression]) => {
      const title = `resources, half of which evaluate \`${expression.replaceAll("terraform_data.disk", "r")}\``;
      return [name, { title, size: 10_000, make: eachReading(expression), resources: (size) => size }];
    }),
  ),
};

const AWS = 'terraform {\n  required_providers {\n    aws = { source = "hashicorp/aws" }\n  }\n}\n';
const block = (type, name, ...lines) => `resource "${type}" "${name}" {\n  ${lines.join("\n  ")}\n}\n`;
const host = (name, image, ...lines) =>
  block("aws_instance", name, ...lines, `ami = ${image}`, 'instance_type = "t3.small"');
const record = (name, instance, label, ...lines) =>
  block(
    "aws_ssm_parameter",
    name,
    ...lines,
    `name = "/hosts/${label}"`,
    'type = "String"',
    `value = aws_instance.${instance}.id`,
  );

/** Both versions of a stack, from a function that is given the new image or the old. */
const versionsOf = (stack) => ({
  files: {
    "old/main.tf": AWS + stack('"ami-0aaaaaaaaaaaaaaaa"'),
    "new/main.tf": AWS + stack('"ami-0bbbbbbbbbbbbbbbb"'),
  },
});

const STEADY = '"ami-0cccccccccccccccc"';

/** A change of `changed` objects in a state of `size`. It replaces instances, and updates the parameters that name them. */
export const CHANGES = {
  counted: {
    title: "in two blocks with `count`",
    make: (size, changed) =>
      versionsOf(
        (image) =>
          host("web", `count.index < ${changed / 2} ? ${image} : ${STEADY}`, `count = ${size / 2}`) +
          record("web", "web[count.index]", `\${count.index}`, `count = ${size / 2}`),
      ),
  },
  hub: {
    title: "which all follow from one subnet",
    make: (size, changed) =>
      versionsOf(
        (image) =>
          block(
            "aws_subnet",
            "web",
            'vpc_id = "vpc-0a1b2c3d4e5f6a7b8"',
            `cidr_block = "10.0.${image.includes("b") ? 2 : 1}.0/24"`,
          ) +
          host("web", STEADY, `count = ${changed - 1}`, "subnet_id = aws_subnet.web.id") +
          host("steady", STEADY, `count = ${size - changed}`),
      ),
  },
  blocks: {
    title: "each in a block of its own",
    make: (size, changed) =>
      versionsOf((image) =>
        times(size / 2, (n) => host(`h${n}`, n < changed / 2 ? image : STEADY) + record(`h${n}`, `h${n}`, n)).join(""),
      ),
  },
};
