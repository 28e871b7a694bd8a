import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { EXPRESSION_MODULE, parseExact } from "../../packages/core/test/answers.js";

const hasUnknown = (shape) => shape === true || (typeof shape === "object" && Object.values(shape).some(hasUnknown));

/** Plans one output for each expression, in a file named after its number. Gives the errors, or else the plan. */
function plan(binary, texts, numbers, sensitive) {
  const folder = mkdtempSync(join(tmpdir(), "tfsim-expressions-"));
  const env = { CHECKPOINT_DISABLE: "1", TF_CLI_CONFIG_FILE: join(folder, "cli.tfrc"), HOME: folder };
  const run = (...args) => spawnSync(binary, args, { cwd: folder, env, encoding: "utf8", maxBuffer: 2 ** 28 });
  try {
    cpSync(EXPRESSION_MODULE, folder, { recursive: true });
    writeFileSync(env.TF_CLI_CONFIG_FILE, `provider_installation {\n filesystem_mirror { path = "${folder}" }\n}\n`);
    for (const number of numbers) {
      const body = `sensitive = ${sensitive.has(number)}\nvalue = { v = ${texts[number]} }`;
      writeFileSync(join(folder, `${number}.tf`), `output "e${number}" {\n${body}\n}\n`);
    }
    const { status, stdout } = run("plan", "-json", "-input=false", "-out=plan");
    const shown = status === 0 ? run("show", "-json", "plan") : undefined;
    if (shown?.status === 0) return { planned: parseExact(shown.stdout) };
    const messages = stdout.split("\n").filter((line) => line.startsWith("{"));
    const diagnostics = messages.map((line) => JSON.parse(line).diagnostic);
    return { errors: diagnostics.filter((found) => found?.severity === "error" && /^\d/.test(found.range?.filename)) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function answerIn({ output_changes: changes, planned_values: values }, name) {
  const { after, after_unknown: unknown } = changes[name];
  if (hasUnknown(unknown)) return { unknown: unknown.v, value: after.v };
  return { value: after.v, type: values.outputs[name].type[1].v };
}

/**
 * What a real binary makes of each expression, in the form of `eval --json`. All share a plan, which is repeated
 * without those that failed. One on which the binary itself crashes has no answer.
 */
export function realAnswers(binary, texts) {
  const answers = texts.map(() => undefined);
  const sensitive = new Set();
  const batches = [[...texts.keys()]];
  for (const numbers of batches) {
    const { planned, errors } = plan(binary, texts, numbers, sensitive);
    for (const number of planned ? numbers : []) {
      answers[number] = { ...answerIn(planned, `e${number}`), sensitive: sensitive.has(number) || undefined };
    }
    for (const { summary, range } of errors ?? []) {
      const number = Number.parseInt(range.filename, 10);
      if (summary === "Output refers to sensitive values") sensitive.add(number);
      else answers[number] ??= { error: summary };
    }
    const open = numbers.filter((number) => !answers[number]);
    if (errors?.length && open.length > 0) batches.push(open);
    else if (open.length > 1) batches.push(open.slice(0, open.length / 2), open.slice(open.length / 2));
  }
  return answers;
}
