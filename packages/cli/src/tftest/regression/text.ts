import { parseProviderName } from "@tfsim/core/config/provider-names.js";
import { variablesText } from "@tfsim/core/functions/encoding/tfvars.js";
import { printable } from "@tfsim/core/printable.js";
import { fromPlain } from "@tfsim/core/values/json.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import type { CommandStep, Values } from "@tfsim/sim/engine/step.js";

export interface DraftRun extends Pick<CommandStep, "target" | "replace" | "refresh"> {
  readonly name: string;
  readonly command: "plan" | "apply";
  readonly vars: Values;
  /** The folder of an older version, from the root module. */
  readonly source?: string | undefined;
  /** The variable or resource whose condition is to decline the inputs. */
  readonly expects?: string;
  /** Conditions, each with its message. */
  readonly asserts?: readonly (readonly [string, string])[];
}

export interface MockDefaults {
  /** Of the provider, as `NAMESPACE/TYPE`. */
  readonly source: string;
  readonly block: "mock_data" | "mock_resource";
  readonly type: string;
  readonly values: Values;
}

export interface Mock {
  /** `NAME` or `NAME.ALIAS`. */
  readonly written: string;
  readonly defaults: readonly MockDefaults[];
}

export interface TestDraft {
  readonly comments: readonly string[];
  readonly mocked: readonly Mock[];
  readonly runs: readonly DraftRun[];
}

const assignments = (values: Values): string[] =>
  variablesText(fromPlain(values) as Mapping)
    .split("\n")
    .filter(Boolean);

/** Nothing when it would be empty. */
const block = (header: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : [`${header} {`, ...lines.map((line) => line && `  ${line}`), "}"];

const spaced = (parts: readonly (readonly string[])[]): string[] =>
  parts.filter((part) => part.length > 0).flatMap((part, position) => (position === 0 ? part : ["", ...part]));

function mockLines({ written, defaults }: Mock): string[] {
  const { name, alias } = parseProviderName(written);
  const header = `mock_provider "${name}"`;
  const lines = spaced([
    alias === undefined ? [] : assignments({ alias }),
    ...defaults.map((it) => block(`${it.block} "${it.type}"`, assignments({ defaults: it.values }))),
  ]);
  return lines.length === 0 ? [`${header} {}`] : block(header, lines);
}

function runLines(run: DraftRun, sharesState: boolean): string[] {
  const { name, command, vars, source, target = [], replace = [], refresh, asserts = [], expects } = run;
  const options = [
    ...(target.length > 0 ? [`target = [${target.join(", ")}]`] : []),
    ...(replace.length > 0 ? [`replace = [${replace.join(", ")}]`] : []),
    ...(refresh === false ? ["refresh = false"] : []),
  ];
  const checks = asserts.map(([condition, message]) =>
    block("assert", [`condition     = ${condition}`, ...assignments({ error_message: message })]),
  );
  const parts = [
    sharesState ? [`command   = ${command}`, 'state_key = "upgrade"'] : [`command = ${command}`],
    block("module", source === undefined ? [] : assignments({ source })),
    block("plan_options", options),
    block("variables", assignments(vars)),
    expects === undefined ? [] : [`expect_failures = [${expects}]`],
  ];
  return block(`run "${name}"`, spaced([...parts, ...checks]));
}

export function draftText({ comments, mocked, runs }: TestDraft): string {
  const sharesState = runs.some(({ source }) => source !== undefined);
  const header = comments.map((comment) => `# ${printable(comment)}`);
  return `${spaced([header, ...mocked.map(mockLines), ...runs.map((run) => runLines(run, sharesState))]).join("\n")}\n`;
}
