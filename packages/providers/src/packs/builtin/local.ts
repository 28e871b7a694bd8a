import { ifUsable } from "@tfsim/core/diagnostics.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { crypto } from "@tfsim/core/lazy-libraries.js";
import { object } from "@tfsim/core/values/build.js";
import type { Json } from "@tfsim/core/values/json.js";
import { unmarkDeep } from "@tfsim/core/values/marks.js";
import type { Mapping } from "@tfsim/core/values/value.js";
import { findObject } from "../../cloud/directory.js";
import type { AttributeJson, ByName } from "../../knowledge/model.js";
import type { Context, Pack } from "../../knowledge/pack.js";
import {
  alike,
  argumentsOf,
  checkChoice,
  computed,
  type DataSource,
  deciding,
  defaulted,
  invalid,
  optional,
  packOf,
  REALISTIC,
  type Resource,
  required,
  STRING_LIST,
  secret,
  textIn,
} from "./define.js";

// No file is written and no command is run. A file that a resource makes lives in the simulated cloud.

const DIGESTS = [
  ["id", "sha1", "hex"],
  ["content_md5", "md5", "hex"],
  ["content_sha1", "sha1", "hex"],
  ["content_sha256", "sha256", "hex"],
  ["content_sha512", "sha512", "hex"],
  ["content_base64sha256", "sha256", "base64"],
  ["content_base64sha512", "sha512", "base64"],
] as const;

const FILE = { filename: required(), ...Object.fromEntries(DIGESTS.map(([name]) => [name, computed()])) };

const PERMISSIONS = ["file_permission", "directory_permission"];

const digestsOf = (bytes: Uint8Array): ByName<Json> =>
  Object.fromEntries(
    DIGESTS.map(([name, hash, encoding]) => [name, crypto().createHash(hash).update(bytes).digest(encoding)]),
  );

/** Nothing for a file that is missing or out of bounds: something that is not simulated may have made it. */
function readFrom(files: FileSystem | undefined, path: string): Uint8Array | undefined {
  return ifUsable(() => files?.read(path));
}

function contentOf(file: Mapping, files: FileSystem | undefined): Uint8Array {
  const [encoded, source] = [textIn(file, "content_base64"), textIn(file, "source")];
  if (encoded !== undefined) return Buffer.from(encoded, "base64");
  if (source !== undefined) return readFrom(files, source) ?? Buffer.from(source);
  return Buffer.from(textIn(file, "content") ?? textIn(file, "sensitive_content") ?? "");
}

function fileResource(contents: ByName<AttributeJson>, permission: string, files: FileSystem | undefined): Resource {
  const schema = { attributes: { ...FILE, ...contents, source: optional(), ...alike(PERMISSIONS, defaulted()) } };
  return {
    model: {
      schema,
      force_new: argumentsOf(schema),
      defaults: Object.fromEntries(PERMISSIONS.map((name) => [name, permission])),
    },
    behaviour: {
      ...REALISTIC,
      plan(planned, { config }) {
        const wrong = PERMISSIONS.find((name) => !/^0?[0-7]{3}$/.test(textIn(config, name) ?? permission));
        if (wrong) return invalid(`${wrong} must be three or four octal digits, at most 0777.`, wrong);
        return checkChoice(config, [...Object.keys(contents), "source"]) ?? planned;
      },
      complete: (planned) => deciding(planned, digestsOf(contentOf(planned, files))),
    },
  };
}

function madeFile(filename: string, { cloud }: Context): Mapping | undefined {
  for (const type of ["local_file", "local_sensitive_file"]) {
    const found = findObject(cloud, type, [], object({ filename }));
    const live = found === undefined ? undefined : cloud.objects.get(found);
    if (live) return unmarkDeep(live.value) as Mapping;
  }
  return undefined;
}

const fileReader = (content: AttributeJson, files: FileSystem | undefined): DataSource => ({
  model: { schema: { attributes: { ...FILE, ...alike(["content", "content_base64"], content) } } },
  behaviour: {
    isDerived: true,
    realistic: (attribute) => DIGESTS.some(([name]) => name === attribute),
    read(planned, context) {
      const filename = textIn(planned, "filename") ?? "";
      const made = madeFile(filename, context);
      const bytes = Buffer.from(made ? contentOf(made, files) : (readFrom(files, filename) ?? Buffer.from("{}")));
      return deciding(planned, {
        ...digestsOf(bytes),
        content: bytes.toString(),
        content_base64: bytes.toString("base64"),
      });
    },
  },
});

const command: DataSource = {
  model: {
    schema: {
      attributes: {
        command: required(),
        arguments: optional(STRING_LIST),
        allow_non_zero_exit_code: optional("bool"),
        ...alike(["stdin", "working_directory"], optional()),
        ...alike(["stdout", "stderr"], computed()),
        exit_code: computed("number"),
      },
    },
    computed: { exit_code: 0, stderr: null },
  },
};

export function localPack(files: FileSystem | undefined): Pack {
  const contents = ["content", "content_base64"];
  return packOf({
    version: "2.9.0",
    resources: {
      local_file: fileResource(
        { ...alike(contents, optional()), sensitive_content: secret(optional()) },
        "0777",
        files,
      ),
      local_sensitive_file: fileResource(alike(contents, secret(optional())), "0700", files),
    },
    data: {
      local_command: command,
      local_file: fileReader(computed(), files),
      local_sensitive_file: fileReader(secret(computed()), files),
    },
    ephemeral: { local_command: command },
  });
}
