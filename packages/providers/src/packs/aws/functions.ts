import { invalidArgument } from "@tfsim/core/functions/call-error.js";
import { define, type FunctionTable, onString } from "@tfsim/core/functions/definition.js";
import { aString } from "@tfsim/core/functions/parameters.js";
import { object } from "@tfsim/core/values/build.js";
import { objectType } from "@tfsim/core/values/type.js";

const PARTS = ["partition", "service", "region", "account_id", "resource"] as const;

function partsOf(arn: string): string[] {
  const parts = /^arn:([^:]*):([^:]*):([^:]*):([^:]*):(.*)$/s.exec(arn)?.slice(1);
  if (!parts) throw invalidArgument(0, "an ARN is arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE");
  return parts;
}

const arnOf = (parts: readonly unknown[]): string => ["arn", ...parts].join(":");

export const awsFunctions = (): FunctionTable => ({
  arn_build: define({ parameters: PARTS.map((name) => aString(name)), returns: "string", body: arnOf }),
  arn_parse: define({
    parameters: [aString("arn")],
    returns: objectType(PARTS.map((name) => [name, "string"])),
    body: ([arn]) => object(partsOf(arn).map((part, at) => [PARTS[at] as string, part])),
  }),
  trim_iam_role_path: onString("arn", (arn) => {
    const [partition, service, region, account, resource = ""] = partsOf(arn);
    if (service !== "iam" || region !== "" || !resource.startsWith("role/")) {
      throw invalidArgument(0, "it is not the ARN of an IAM role");
    }
    return arnOf([partition, service, region, account, `role/${resource.split("/").at(-1)}`]);
  }),
  user_agent: define({
    parameters: [aString("product_name"), aString("product_version"), aString("comment")],
    returns: "string",
    body([name, version, comment]) {
      if (name === "") throw invalidArgument(0, "it must not be empty");
      return name + (version && `/${version}`) + (comment && ` (${comment})`);
    },
  }),
});
