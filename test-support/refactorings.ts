// Changes that only move objects, each as the files before and after it, with the moves that it needs.

const block = (name: string, ...lines: string[]): string =>
  `resource "terraform_data" "${name}" {\n${lines.join("\n")}\n}\n`;
const call = (...lines: string[]): string => `module "m" {\nsource = "./m"\n${lines.join("\n")}\n}\n`;

const ZONES = 'locals { zones = ["c", "a"] }\n';
const pair = (net: string, vm: string): string =>
  block(net, 'triggers_replace = "net"') + block(vm, `triggers_replace = terraform_data.${net}.id`);
const UNIT = `variable "name" {}\n${block("a", "triggers_replace = var.name")}`;

export const REFACTORINGS = [
  {
    name: "count to for_each",
    before: {
      "main.tf":
        ZONES +
        block("net", "count = 2", "triggers_replace = local.zones[count.index]") +
        block("vm", "count = 2", "triggers_replace = terraform_data.net[count.index].id"),
    },
    after: {
      "main.tf":
        ZONES +
        block("net", "for_each = toset(local.zones)", "triggers_replace = each.key") +
        block("vm", "for_each = terraform_data.net", "triggers_replace = each.value.id"),
    },
    moves: ['net[0] net["c"]', 'net[1] net["a"]', 'vm[0] vm["c"]', 'vm[1] vm["a"]'],
  },
  {
    name: "a rename",
    before: { "main.tf": pair("a", "b") },
    after: { "main.tf": pair("net", "vm") },
    moves: ["a net", "b vm"],
  },
  {
    name: "a move into a module",
    before: { "main.tf": pair("net", "vm") },
    after: { "main.tf": call(), "m/main.tf": pair("net", "vm") },
    moves: ["net module.m.net", "vm module.m.vm"],
  },
  {
    name: "a module that gains for_each",
    before: { "main.tf": call('name = "y"'), "m/main.tf": UNIT },
    after: { "main.tf": call('for_each = toset(["x", "y"])', "name = each.key"), "m/main.tf": UNIT },
    moves: ['module.m.a module.m["y"].a'],
  },
];
