// Records a lifecycle of conformance/aws-recordings: Terraform and the real AWS provider, against the emulator moto.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { networkInterfaces, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Command } from "commander";

/** Nothing else listens in a network namespace of our own. */
const PORT = 5000;
const MOTO = `http://127.0.0.1:${PORT}`;
const MOST_BYTES = 6 * 2 ** 30;
const MOST_SECONDS = 600;
/** A refused operation is tried again for minutes, so all of them wait side by side. */
const PARALLELISM = 100;

const command = new Command("node scripts/record-aws.mjs")
  .argument("<folder>", "the lifecycle to record")
  .requiredOption("--terraform <file>", "the Terraform binary")
  .requiredOption("--plugins <folder>", "a filesystem mirror that holds hashicorp/aws")
  .requiredOption("--python <file>", "a Python that has moto, flask and flask-cors")
  .parse();
const [folder] = command.args;
const [terraform, plugins, python] = ["terraform", "plugins", "python"].map((name) => resolve(command.opts()[name]));

const addresses = Object.values(networkInterfaces()).flat();
if (addresses.length === 0 || addresses.some(({ internal }) => !internal)) {
  command.error("The provider is started only where loopback is the one network interface that is up.");
}

const { steps } = JSON.parse(readFileSync(join(folder, "scenario.json"), "utf8"));
for (const { do: verb, vars, ...rest } of steps) {
  if (["apply", "plan", "destroy"].includes(verb) && vars && Object.keys(rest).length === 0) continue;
  command.error(`${folder}/scenario.json: each step must be an apply, a plan or a destroy, with "vars" and no more.`);
}

const home = mkdtempSync(join(tmpdir(), "record-aws-"));

/** Nothing is inherited, and every address leads to moto. */
const surroundings = {
  cwd: home,
  env: {
    HOME: home,
    TMPDIR: home,
    CHECKPOINT_DISABLE: "1",
    TF_CLI_CONFIG_FILE: join(home, "mirror.tfrc"),
    AWS_ACCESS_KEY_ID: "made-up",
    AWS_SECRET_ACCESS_KEY: "made-up",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_EC2_METADATA_SERVICE_ENDPOINT: MOTO,
    AWS_ENDPOINT_URL: MOTO,
    HTTP_PROXY: MOTO,
    HTTPS_PROXY: MOTO,
    DOCKER_HOST: `tcp://127.0.0.1:${PORT}`,
  },
};

const capped = (...program) => ["/usr/bin/prlimit", [`--data=${MOST_BYTES}`, ...program]];

function run(...program) {
  const limits = { timeout: MOST_SECONDS * 1000, killSignal: "SIGKILL", maxBuffer: 2 ** 28 };
  const result = spawnSync(...capped(...program), { ...surroundings, ...limits, encoding: "utf8" });
  if (result.error) throw new Error(`${result.error.message}, after it printed:\n${result.stdout?.slice(-2000)}`);
  return result;
}

function outputOf(...program) {
  const { status, stdout, stderr } = run(...program);
  if (status !== 0) throw new Error(`${program.join(" ")} failed: ${stderr}`);
  return stdout.trim();
}

async function untilListening(server) {
  while (server.exitCode === null && server.signalCode === null) {
    const socket = connect(PORT, "127.0.0.1");
    try {
      return await once(socket, "connect");
    } catch {
      await pause(500);
    } finally {
      socket.destroy();
    }
  }
  throw new Error("moto ended before it listened.");
}

const messageOf = ({ summary, detail }) =>
  `${summary} ${detail}`
    .replace(/operation error .*?RequestID: [^,]*, (HostID: [^,]*, )?/g, "")
    .replace(/\s+/g, " ")
    .trim();

function record({ do: verb, vars }) {
  writeFileSync(join(home, "terraform.tfvars.json"), JSON.stringify(vars));
  const approval = verb === "plan" ? [] : ["-auto-approve"];
  const { status, stdout, stderr } = run(terraform, verb, "-json", `-parallelism=${PARALLELISM}`, ...approval);
  const messages = stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  const ofType = (wanted) => messages.filter(({ type }) => type === wanted);
  const errors = ofType("diagnostic").flatMap(({ diagnostic }) => (diagnostic.severity === "error" ? diagnostic : []));
  if (ofType("change_summary").length === 0) {
    throw new Error(`The ${verb} made no plan: ${JSON.stringify(errors, null, 2)}${stderr}`);
  }
  const named = ({ action, resource }) => `${action} ${resource.addr}`;
  const saidOf = (wanted) => errors.filter(({ address }) => address === wanted).map(messageOf);
  const changes = ofType("planned_change").map(({ change }) => named(change));
  const failures = ofType("apply_errored").map(({ hook }) => [named(hook), saidOf(hook.resource.addr).join(" ")]);
  // Terraform gives no address with the error of a delete.
  const otherErrors = saidOf(undefined).sort();
  return {
    ok: status === 0,
    changes: changes.sort(),
    failures: Object.fromEntries(failures.sort()),
    ...(otherErrors.length > 0 && { otherErrors }),
  };
}

const moto = spawn(...capped(python, "-m", "moto.server", "-H", "127.0.0.1", "-p", String(PORT)), {
  ...surroundings,
  stdio: "ignore",
  timeout: (steps.length + 1) * MOST_SECONDS * 1000,
});
try {
  cpSync(folder, home, { recursive: true });
  const mirror = `provider_installation {\n  filesystem_mirror {\n    path = ${JSON.stringify(plugins)}\n  }\n}\n`;
  writeFileSync(surroundings.env.TF_CLI_CONFIG_FILE, mirror);
  // A request that moto does not know would be sent again and again, with pauses of minutes.
  writeFileSync(join(home, "override.tf"), 'provider "aws" {\n  max_retries = 2\n}\n');
  outputOf(terraform, "init");
  const { terraform_version, provider_selections } = JSON.parse(outputOf(terraform, "version", "-json"));
  const versions = {
    terraform: terraform_version,
    aws: Object.values(provider_selections)[0],
    moto: outputOf(python, "-c", "from importlib.metadata import version; print(version('moto'))"),
  };
  await untilListening(moto);
  const recorded = steps.map((step, at) => {
    const result = record(step);
    const { changes, ...outcome } = result;
    console.log(`${at + 1}. ${step.do}, with ${changes.length} changes:`, outcome);
    return result;
  });
  writeFileSync(join(folder, "recorded.json"), `${JSON.stringify({ versions, steps: recorded }, null, 2)}\n`);
} finally {
  moto.kill("SIGKILL");
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}
