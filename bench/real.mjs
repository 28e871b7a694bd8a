// Runs a scenario on a real binary, which installs from a local mirror alone and never calls home.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { copyModule } from "./cases.mjs";
import { BARE_ENVIRONMENT, inRepository, medianOf, timed } from "./processes.mjs";

const messagesIn = (output) =>
  output
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

const stepsOf = (scenario) => JSON.parse(readFileSync(scenario, "utf8")).steps;

/** From what `test -json` prints, whichever program that is. */
export const verdictsIn = (output) =>
  messagesIn(output).flatMap(({ test_run: run }) => (run?.status ? `${run.path} ${run.run} ${run.status}` : []));

const managedIn = ({ resources = [], child_modules: children = [] }) => [
  ...resources.filter(({ mode }) => mode === "managed").map(({ address }) => address),
  ...children.flatMap(managedIn),
];

class Binary {
  #path;
  #scratch;
  #env;

  constructor(path, scratch, env) {
    [this.#path, this.#scratch, this.#env] = [path, scratch, env];
    this.name = this.#run(scratch, ["version"]).output.split("\n")[0].replace(" v", " ");
  }

  #run(cwd, args, capSeconds) {
    return timed(this.#path, args, { cwd, env: this.#env, capSeconds });
  }

  /** A fresh copy of a module with these files added, after an `init` that is not timed. */
  #prepare(module, files = []) {
    const folder = mkdtempSync(join(this.#scratch, "real-"));
    copyModule(module, folder);
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
    this.#run(folder, ["init", "-input=false", "-no-color"]);
    return folder;
  }

  validation(module, repeats) {
    const folder = this.#prepare(module);
    return medianOf(repeats, () => this.#run(folder, ["validate"]));
  }

  /** The module's own tests. They really run, so its cloud providers must all be mocked. */
  suite(module) {
    const { seconds, output } = this.#run(this.#prepare(module), ["test", "-json"]);
    return { seconds, verdicts: verdictsIn(output) };
  }

  /** One command a step. `changes` has those of each step that finished planning within the cap. */
  lifecycle(scenario, capSeconds) {
    const steps = stepsOf(scenario);
    const varsAt = (at) => steps.slice(0, at + 1).findLast(({ vars }) => vars)?.vars ?? {};
    const varFiles = steps.map((_, at) => [`${at}.json`, JSON.stringify(varsAt(at))]);
    const folder = this.#prepare(dirname(scenario), varFiles);
    const changes = [];
    let seconds = 0;
    for (const [at, step] of steps.entries()) {
      const args = [step.do, "-auto-approve", "-json", `-var-file=${at}.json`];
      const run = this.#run(folder, args, capSeconds && capSeconds - seconds);
      seconds += run.seconds;
      const messages = messagesIn(run.output);
      const planned = messages.filter(({ type }) => type === "planned_change").map(({ change }) => change);
      if (messages.some(({ type }) => type === "change_summary")) {
        changes.push(planned.map(({ action, resource }) => `${action} ${resource.addr}`));
      }
      if (run.capped) return { seconds, capped: true, changes };
    }
    return { seconds, changes };
  }

  /** The applies as the runs of a test with a mock provider; `test` destroys what they leave. */
  mockedLifecycle(scenario, provider) {
    const runBlock = ({ vars }, at) => {
      const settings = Object.entries(vars).map(([name, value]) => `${name} = ${JSON.stringify(value)}\n`);
      return `run "step${at}" {\nvariables {\n${settings.join("")}}\n}\n`;
    };
    const applies = stepsOf(scenario).filter((step) => step.do === "apply");
    const suite = `mock_provider "${provider}" {}\n${applies.map(runBlock).join("")}`;
    const folder = this.#prepare(dirname(scenario), [["lifecycle.tftest.hcl", suite]]);
    // Printing each state prints the provider's schema too, so that run is not the one timed.
    const states = messagesIn(this.#run(folder, ["test", "-json", "-verbose"]).output).flatMap(
      ({ test_state: state }) => state ?? [],
    );
    const resources = states.map((state) => managedIn((state.values ?? state).root_module));
    return { seconds: this.#run(folder, ["test", "-json"]).seconds, resources };
  }
}

/** Those that TFSIM_TERRAFORM and TFSIM_TOFU name, or else that are in .tools/bin. */
export function findBinaries(scratch, mirror) {
  const home = join(scratch, "home");
  const settings = join(home, "settings.tfrc");
  mkdirSync(home);
  const source = `filesystem_mirror {\n    path = ${JSON.stringify(resolve(mirror ?? home))}\n  }`;
  writeFileSync(settings, `provider_installation {\n  ${source}\n}\n`);
  const env = {
    ...BARE_ENVIRONMENT,
    HOME: home,
    TF_CLI_CONFIG_FILE: settings,
    CHECKPOINT_DISABLE: "1",
    AWS_EC2_METADATA_DISABLED: "true",
  };
  return ["terraform", "tofu"].flatMap((command) => {
    const named = process.env[`TFSIM_${command.toUpperCase()}`];
    const path = named ? resolve(named) : inRepository(`.tools/bin/${command}`);
    return named || existsSync(path) ? new Binary(path, scratch, env) : [];
  });
}
