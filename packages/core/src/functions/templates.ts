import { remembering } from "../cached.js";
import { type Diagnostic, diagnose, InputError } from "../diagnostics.js";
import { evaluate, templateScope } from "../eval/evaluate.js";
import type { Dialect, Host } from "../eval/scope.js";
import type { FileSystem } from "../files/file-system.js";
import type { Expression } from "../syntax/ast.js";
import { isIdentifier } from "../syntax/identifier.js";
import { parseTemplate } from "../syntax/parse.js";
import { freeTraversals } from "../syntax/walk.js";
import { ConversionError, convert } from "../values/convert.js";
import { isNull } from "../values/inspect.js";
import { mark, marksOf, unmark } from "../values/marks.js";
import { quote } from "../values/strings.js";
import { Mapping, Marked, Unknown, type Value } from "../values/value.js";
import { callFailed, failedWith, invalidArgument } from "./call-error.js";
import { define, type FunctionDefinition, type FunctionTable } from "./definition.js";
import { readFileText } from "./files/read.js";
import { aString, aValue, INNER_MARKS } from "./parameters.js";

/** Templates within templates. Terraform allows none. */
const MAX_TEMPLATE_DEPTH: Readonly<Record<Dialect, number>> = { terraform: 1, opentofu: 64 };

interface TemplateHost extends Host {
  readonly depth?: number;
  /** Shared by all levels, so that a template which calls itself twice stops at the first refusal. */
  readonly nesting?: { tooDeep: boolean };
}

function hostWithin(outer: TemplateHost, files: FileSystem): TemplateHost {
  const { dialect, cautiousTry, eagerLogic, applying, time, onBranch, depth = 0, nesting = { tooDeep: false } } = outer;
  nesting.tooDeep ||= depth >= MAX_TEMPLATE_DEPTH[dialect];
  if (nesting.tooDeep) {
    throw callFailed(
      depth === 1 ? "a template cannot render another template" : "templates render each other too deeply",
    );
  }
  const randomBytes = (count: number) => outer.randomBytes(count);
  // OpenTofu finds a provider's functions as it does references, and so misses those that a template calls.
  const providerFunctions = dialect === "terraform" ? outer.providerFunctions : undefined;
  const inherited = { dialect, cautiousTry, eagerLogic, applying, time, onBranch, randomBytes, providerFunctions };
  return { ...inherited, files, depth: depth + 1, nesting };
}

function withoutFiles({ root }: FileSystem): FileSystem {
  const refuse = (): never => {
    throw new InputError("a template given to templatestring cannot read files; pass their contents as variables");
  };
  return { root, read: refuse, kindOf: refuse, list: refuse, admit: refuse };
}

const parsersByName = remembering((name) =>
  remembering((text) => {
    const diagnostics: Diagnostic[] = [];
    return { expression: parseTemplate({ name, text }, diagnostics), diagnostics };
  }),
);

/** A failure blames the argument only if its position is given. */
function parsed(name: string, text: string, position?: number): Expression {
  const { expression, diagnostics } = parsersByName(name)(text);
  if (diagnostics.length === 0) return expression;
  throw position === undefined
    ? callFailed(failedWith(diagnostics))
    : invalidArgument(position, failedWith(diagnostics));
}

function render(template: Expression, variables: Value, host: Host): Value {
  if (!(variables instanceof Mapping)) throw invalidArgument(1, "a map or an object is required");
  const unusable = variables.keys.find((name) => !isIdentifier(name));
  if (unusable !== undefined) throw invalidArgument(1, `${quote(unusable)} cannot be a template variable's name`);
  const missing = freeTraversals(template).find(({ root }) => variables.get(root) === undefined);
  if (missing) {
    const { root, range } = missing;
    throw invalidArgument(1, failedWith([diagnose("unknown-variable", `"${root}" is not given`, range)]));
  }
  const diagnostics: Diagnostic[] = [];
  const result = evaluate(template, templateScope(host, new Map(variables.entries())), diagnostics);
  if (diagnostics.length > 0) throw callFailed(failedWith(diagnostics));
  if (host.dialect === "terraform" && isNull(result)) throw callFailed("the template's result is null");
  return result;
}

const templatefile = define({
  parameters: [aString("path"), aValue("vars")],
  returns: "dynamic",
  nullable: true,
  body([path, given], host) {
    const inner = hostWithin(host, host.files);
    return render(parsed(path, readFileText(host.files, path, 0)), given, inner);
  },
});

function isReference(expression: Expression | undefined): boolean {
  return expression?.kind === "access" ? isReference(expression.source) : expression?.kind === "traversal";
}

const STRING_TEMPLATE = "the template";

const templatestring = define({
  parameters: [aValue("template", { unknown: true, untyped: true, marks: "all" }), aValue("vars")],
  returns: "string",
  checkSyntax([template]) {
    if (!isReference(template)) throw invalidArgument(0, "it must be a reference to a string kept elsewhere");
  },
  body([template, variables], host) {
    const text = unmark(template);
    const inner = hostWithin(host, withoutFiles(host.files));
    if (text instanceof Unknown) return new Unknown("string");
    if (typeof text !== "string") throw invalidArgument(0, "a string is required");
    const result = convert(render(parsed(STRING_TEMPLATE, text, 0), variables, inner), "string");
    if (result instanceof ConversionError) throw callFailed(`the template's result is no string: ${result.message}`);
    return mark(result, marksOf(template));
  },
});

export const templateFunctions: FunctionTable = { templatefile, templatestring };

export const openTofuTemplatestring: FunctionDefinition = define({
  parameters: [aString("data", INNER_MARKS), aValue("vars", { marks: "all" })],
  returns: "dynamic",
  nullable: true,
  body([text, variables], host) {
    if (variables instanceof Marked) throw callFailed("the map of variables must not itself be sensitive or ephemeral");
    return render(parsed(STRING_TEMPLATE, text), variables, hostWithin(host, host.files));
  },
});
