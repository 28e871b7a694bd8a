// Small modules whose blocks are switched by their inputs and read each other, with every input that they can be given.
import fc from "fast-check";

const VARIABLES = {
  a: ["type = bool", [false, true]],
  b: ["type = bool", [false, true]],
  n: ["type = number", [-1, 0, 1, 2]],
  s: ["type = string\n default = null", [null, "", "p"]],
  xs: ["type = list(string)", [[], ["p"], ["p", "p"], ["", "q"]]],
  m: [
    "type = map(object({ on = optional(bool, true), tag = optional(string) }))",
    [{}, { p: {} }, { q: { on: false, tag: "p" } }, { p: { on: false }, q: { tag: "" } }],
  ],
  u: ["type = any", [{}, { p: "q" }, { q: null }]],
};

/** `$bool`, `$number` and the like stand for an expression of that sort. The first few of each need no others. */
const FORMS = {
  bool: [
    ["var.a", "var.b", "!var.a", "length(var.xs) > 0", "var.s != null", "var.n > 0", "local.on"],
    [
      "($bool && $bool)",
      "($bool || $bool)",
      "!($bool)",
      "$number > $number",
      "$number == $number",
      "$text == $text",
      "contains($list, $text)",
      "can($map[$text])",
      "can($list[$number])",
      "anytrue([for v in $list : v == $text])",
      "alltrue([for k, v in $map : v != null])",
      "($bool ? $bool : $bool)",
    ],
  ],
  number: [
    ["0", "1", "2", "var.n", "length(var.xs)", "length(var.m)"],
    [
      "($bool ? $number : $number)",
      "($bool ? 1 : 0)",
      "length($list)",
      "length($map)",
      "length(toset($list))",
      "max($number, $number)",
      "min($number, $number)",
      "($number + $number)",
      "($number - $number)",
      "($number * $number)",
      "($number % 2)",
    ],
  ],
  text: [
    ['"p"', '""', "var.s"],
    [
      "$list[$number]",
      "$list[0]",
      "element($list, $number)",
      "one($list)",
      "$map[$text]",
      "$map.p",
      "lookup($map, $text, $text)",
      "try($text, $text)",
      "coalesce($text, $text)",
      '"${$text}${$text}"',
      'join("", $list)',
      "lower($text)",
      "($bool ? $text : $text)",
      "var.m.p.tag",
    ],
  ],
  list: [
    ["var.xs", "[]", '["p"]', "keys(var.m)"],
    [
      "[$text, $text]",
      "concat($list, $list)",
      "compact($list)",
      "distinct($list)",
      "flatten([$list, [for v in $list : [v]]])",
      "coalescelist($list, $list)",
      "slice($list, 0, $number)",
      "values($map)",
      "keys($map)",
      "[for v in $list : v if v != $text]",
      "[for v in $list : v if $bool]",
      "[for i in range($number) : $list[i]]",
      "tolist(setsubtract($list, $list))",
      "($bool ? $list : $list)",
    ],
  ],
  map: [
    ["{}", '{ p = "q" }', "var.u", "{ for k, v in var.m : k => v.tag }", "{ for k, v in var.m : k => k if v.on }"],
    [
      "merge($map, $map)",
      "merge([for v in $list : { (v) = v }]...)",
      "{ for k, v in $map : k => v if $bool }",
      "{ for k, v in $map : k => v if v != null }",
      "{ for v in distinct($list) : v => v }",
      "zipmap($list, $list)",
      "($bool ? $map : $map)",
    ],
  ],
};

const SORT = /\$(bool|number|text|list|map)/;

const filled = (form, depth) =>
  fc
    .tuple(
      ...form.split(SORT).map((part, index) => (index % 2 === 0 ? fc.constant(part) : expression(part, depth - 1))),
    )
    .map((parts) => parts.join(""));

const known = new Map();
function expression(sort, depth) {
  const [leaves, forms] = FORMS[sort];
  const key = `${sort} ${depth}`;
  if (!known.has(key)) {
    const deeper = depth > 0 ? [fc.oneof(...forms.map((form) => filled(form, depth)))] : [];
    known.set(key, fc.oneof(fc.constantFrom(...leaves), ...deeper, ...deeper));
  }
  return known.get(key);
}

const BLOCKS = [
  `resource "terraform_data" "x" { count = $number }
   resource "terraform_data" "y" {\n count = $number\n input = terraform_data.x[count.index].id\n }`,
  `resource "terraform_data" "x" { count = local.on && $bool ? 1 : 0 }
   resource "terraform_data" "y" {\n count = local.on && $bool ? 1 : 0\n input = terraform_data.x[0].id\n }`,
  `resource "terraform_data" "x" { count = length($list) }
   output "y" { value = $bool ? element(terraform_data.x[*].id, 0) : one(terraform_data.x[*].id) }`,
  `locals { all = $map }
   resource "terraform_data" "x" { for_each = { for k, v in local.all : k => v if $bool } }
   resource "terraform_data" "y" {\n for_each = $bool ? local.all : {}\n input = terraform_data.x[each.key].id\n }`,
  `resource "terraform_data" "x" { for_each = toset($list) }
   resource "terraform_data" "y" {\n for_each = toset($list)\n input = terraform_data.x[each.value].id\n }`,
  `module "x" {\n source = "./child"\n count = $bool ? 1 : 0\n names = $list\n settings = { on = $bool }\n }
   output "y" { value = $bool ? module.x[0].first : null }`,
  'output "y" { value = $bool ? ($bool ? $text : $text) : ($bool ? $text : $text) }',
];

const CHILD = `variable "names" { type = set(string) }
variable "settings" { type = object({ on = bool, size = optional(number, 1) }) }
resource "terraform_data" "z" { count = var.settings.on ? length(var.names) : var.settings.size }
output "first" { value = length(var.names) > 1 ? terraform_data.z[1].id : terraform_data.z[0].id }`;

export const switchedModules = fc
  .tuple(
    expression("bool", 1).filter((text) => !text.includes("local.on")),
    fc.oneof(...BLOCKS.map((form) => filled(form, 3))),
  )
  .map(([on, blocks]) => {
    const body = `${blocks.includes("local.on") ? `locals { on = ${on} }\n` : ""}${blocks}`;
    const used = Object.entries(VARIABLES).filter(([name]) => new RegExp(`var\\.${name}\\b`).test(body));
    const declared = used.map(([name, [settings]]) => `variable "${name}" {\n ${settings}\n}\n`);
    return {
      files: { "main.tf": declared.join("") + body, "child/main.tf": CHILD },
      everyInput: used.reduce(
        (all, [name, [, values]]) => all.flatMap((inputs) => values.map((value) => ({ ...inputs, [name]: value }))),
        [{}],
      ),
    };
  });
