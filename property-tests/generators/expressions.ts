import fc from "fast-check";

// Each type has its literals, then its forms. `<type>` is where another expression goes.
const GRAMMAR = {
  string: [
    ['""', '"a"', '"a-b"', '"B c"', '"7"', '"true"', '"é"', '"10.0.0.0/16"', "local.unknown_string", "tostring(null)"],
    '"a-${<any>}"',
    '"${<string>}${<number>}"',
    '"%{ for x in <list> }${x},%{ endfor }"',
    '"%{ if <bool> }y%{ else }${<string>}%{ endif }"',
    ...["upper", "title", "trimspace", "strrev", "base64encode", "md5", "urlencode"].map((name) => `${name}(<string>)`),
    "tostring(<number>)",
    "jsonencode(<any>)",
    "yamlencode(<any>)",
    'join("-", <list>)',
    'format("%s/%03d", <string>, <number>)',
    'format("%v|%q", <any>, <string>)',
    "substr(<string>, <number>, <number>)",
    "replace(<string>, <string>, <string>)",
    "trimprefix(<string>, <string>)",
    "cidrsubnet(<string>, 8, <number>)",
    "coalesce(<string>, <string>)",
    "element(<list>, <number>)",
    "one(<list>)",
    "lookup(<map>, <string>, <string>)",
    "<list>[<number>]",
    "<map>[<string>]",
    "<object>.a",
  ],
  number: [
    ["0", "1", "2", "3", "-1", "0.5", "1e3", "local.unknown_number"],
    ...["+", "-", "*", "%"].map((operator) => `<number> ${operator} <number>`),
    "<number> / 3",
    "-<number>",
    ...["abs", "ceil", "floor", "signum"].map((name) => `${name}(<number>)`),
    "max(<number>, <number>)",
    "tonumber(<string>)",
    "parseint(<string>, 16)",
    "length(<any>)",
    "index(<list>, <string>)",
    "sum([<number>, <number>])",
    "<object>.n",
  ],
  bool: [
    ["true", "false", "local.unknown_bool"],
    "!<bool>",
    ...["&&", "||"].map((operator) => `<bool> ${operator} <bool>`),
    ...["<", ">=", "=="].map((operator) => `<number> ${operator} <number>`),
    ...["string", "list", "set", "map"].map((type) => `<${type}> == <${type}>`),
    "<any> != null",
    "can(<any>)",
    "tobool(<string>)",
    "contains(<list>, <string>)",
    "startswith(<string>, <string>)",
    "alltrue([<bool>, <bool>])",
    "anytrue([for x in <list> : x == <string>])",
  ],
  list: [
    ["[]", '["a"]', '["b", "a", "b"]', 'tolist(["a", ""])', "local.unknown_list"],
    "[<string>, <string>]",
    "tolist(<set>)",
    "<string>[*]",
    "[<object>, <object>][*].a",
    "[for x in <list> : upper(x) if <bool>]",
    '[for k, v in <map> : "${k}=${v}"]',
    ...["compact", "distinct", "reverse", "sort", "tolist"].map((name) => `${name}(<list>)`),
    "concat(<list>, <list>)",
    "coalescelist(<list>, <list>)",
    "flatten([<list>, [<set>]])",
    "slice(<list>, <number>, <number>)",
    "split(<string>, <string>)",
    'formatlist("%s-%s", <list>, <string>)',
    'regexall("[a-z]", <string>)',
    "keys(<map>)",
    "values(<map>)",
  ],
  set: [
    ['toset(["b", "a"])', "toset([])"],
    "toset(<list>)",
    ...["setunion", "setintersection", "setsubtract"].map((name) => `${name}(<set>, <set>)`),
  ],
  map: [
    ["{}", '{ a = "x" }', 'tomap({ a = "b", b = "a" })'],
    "{ a = <string>, (<string>) = <string> }",
    "tomap(<map>)",
    "merge(<map>, <map>)",
    "zipmap(<list>, <list>)",
    "{ for x in <set> : x => <string> }",
    "{ for k, v in <map> : v => k if <bool> }",
  ],
  object: [
    ['{ a = "x", n = 1 }'],
    "{ a = <string>, n = <number> }",
    "merge(<object>, { n = <number> })",
    "jsondecode(jsonencode(<object>))",
  ],
  any: [
    ["null", "local.unknown_any"],
    ...["string", "number", "bool", "list", "set", "map", "object"].map((type) => `<${type}>`),
    "chunklist(<list>, <number>)",
    "range(<number>)",
    "setproduct(<list>, <set>)",
    "transpose({ a = <list>, b = <list> })",
    "{ for x in <list> : x => <number>... }",
  ],
};

/** An expression with all the expressions in it, among which a smaller disagreement may be found. */
const leaf = (text) => ({ text, parts: [text] });

function filled(form, inner) {
  const pieces = form.split(/<([a-z]+)>/);
  const holes = pieces.map((piece, position) =>
    position % 2 ? inner[piece] : fc.constant({ text: piece, parts: [] }),
  );
  return fc.tuple(...holes).map((all) => {
    const text = `(${all.map((one) => one.text).join("")})`;
    return { text, parts: [text, ...all.flatMap(({ parts }) => parts)] };
  });
}

function grammarAt(depth, illTyped) {
  const inner = depth > 0 ? grammarAt(depth - 1, illTyped) : undefined;
  const typed = Object.entries(GRAMMAR).map(([type, [literals, ...own]]) => {
    const leaves = fc.constantFrom(...literals).map((text) => leaf(`(${text})`));
    if (!inner) return [type, leaves];
    const general = [`<bool> ? <${type}> : <${type}>`, `try(<${type}>, <${type}>)`, `sensitive(<${type}>)`];
    const forms = [...own, ...(type === "any" ? [] : general)].map((form) => filled(form, inner));
    return [type, fc.oneof({ arbitrary: leaves, weight: 1 }, { arbitrary: fc.oneof(...forms), weight: 3 })];
  });
  const whatever = fc.oneof(...typed.map(([, arbitrary]) => arbitrary));
  const sometimesWrong = (arbitrary) => fc.oneof({ arbitrary, weight: 5 }, { arbitrary: whatever, weight: 1 });
  return Object.fromEntries(typed.map(([type, arbitrary]) => [type, illTyped ? sometimesWrong(arbitrary) : arbitrary]));
}

/** Expressions for conformance/expression-module. In half of them, one part in six may have any type. */
export const expressions = fc.oneof(
  ...[false, true].flatMap((illTyped) => [2, 3].flatMap((depth) => Object.values(grammarAt(depth, illTyped)))),
);
