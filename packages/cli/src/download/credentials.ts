// Registries' tokens, from where Terraform takes them.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { domainToASCII } from "node:url";
import type { Environment } from "@tfsim/core/config/remote/cache.js";
import { type Diagnostic, InputError, positionOf } from "@tfsim/core/diagnostics.js";
import { evaluateConstant } from "@tfsim/core/eval/constant.js";
import type { Dialect } from "@tfsim/core/eval/scope.js";
import { readText } from "@tfsim/core/files/text.js";
import { readPartOfBody, shapeOf } from "@tfsim/core/syntax/body.js";
import { parseFile } from "@tfsim/core/syntax/parse.js";

/** By host, as a URL spells it. */
export type Tokens = ReadonlyMap<string, string>;

const FILE = shapeOf({ blocks: { credentials: ["host"] } });
const CREDENTIALS = shapeOf({ optional: ["token"] });

function hostOf(written: string): string {
  const [name = "", port = "443"] = written.split(":");
  return domainToASCII(name) + (port === "443" ? "" : `:${port}`);
}

function tokensIn(path: string): [string, string][] {
  const errors: Diagnostic[] = [];
  const { blocks } = readPartOfBody(parseFile(readText(path), errors), FILE, errors);
  // The diagnostic's own words could quote a token.
  if (errors[0])
    throw new InputError(
      "this cannot be read as a CLI configuration",
      path,
      errors[0].range && positionOf(errors[0].range).line,
    );
  return blocks.flatMap(({ labels: [host = ""], body }) => {
    const written = readPartOfBody(body, CREDENTIALS, []).attributes.get("token");
    const token = written && evaluateConstant(written.value, []);
    return typeof token === "string" ? [[hostOf(host), token] as [string, string]] : [];
  });
}

/** Later ones win. A file that the environment names is the only one. */
function configurationFiles(env: Environment, dialect: Dialect): string[] {
  const named = env.TF_CLI_CONFIG_FILE || env.TERRAFORM_CONFIG;
  const isWindows = process.platform === "win32";
  const home = isWindows ? env.APPDATA : env.HOME;
  if (named || !home) return named ? [named] : [];
  const programs = dialect === "opentofu" ? ["tofu", "terraform"] : ["terraform"];
  const main = programs.map((name) => join(home, isWindows ? `${name}.rc` : `.${name}rc`)).find(existsSync);
  const folder = join(home, isWindows ? "terraform.d" : ".terraform.d");
  const others = existsSync(folder) ? readdirSync(folder).filter((name) => /\.tfrc(?:\.json)?$/.test(name)) : [];
  return [...(main ? [main] : []), ...others.sort().map((name) => join(folder, name))];
}

export function readTokens(env: Environment, dialect: Dialect): Tokens {
  const tokens = new Map(configurationFiles(env, dialect).filter(existsSync).flatMap(tokensIn));
  for (const [name, token] of Object.entries(env)) {
    const host = /^TF_TOKEN_(.+)/.exec(name)?.[1];
    if (host && token) tokens.set(hostOf(host.replaceAll("__", "-").replaceAll("_", ".")), token);
  }
  return tokens;
}
