import { invalidArgument } from "@tfsim/core/functions/call-error.js";
import { define, type FunctionTable } from "@tfsim/core/functions/definition.js";
import { aString, aValue } from "@tfsim/core/functions/parameters.js";
import { limitScanned } from "@tfsim/core/functions/size.js";
import { yaml } from "@tfsim/core/lazy-libraries.js";
import { isWhollyKnown } from "@tfsim/core/values/inspect.js";
import { fromPlain, isObject, toPlain } from "@tfsim/core/values/json.js";
import { Unknown } from "@tfsim/core/values/value.js";

function manifest(data: unknown): unknown {
  if (isObject(data) && ["apiVersion", "kind", "metadata"].every((key) => key in data)) return data;
  throw invalidArgument(0, "a manifest is an object with apiVersion, kind and metadata");
}

function parsed(document: string): unknown {
  try {
    return yaml().parse(document, {
      version: "1.1",
      uniqueKeys: false,
      logLevel: "error",
      customTags: (tags) => tags.filter((tag) => typeof tag === "string" || !tag.tag.endsWith("timestamp")),
    });
  } catch {
    throw invalidArgument(0, "it is not valid YAML");
  }
}

function manifestsIn(text: string): unknown[] {
  limitScanned(text.length);
  return text
    .split(/^---/m)
    .map(parsed)
    .filter((data) => data !== null && !(isObject(data) && Object.keys(data).length === 0))
    .map(manifest);
}

const written = (data: unknown): string =>
  yaml().stringify(manifest(data), { version: "1.1", indentSeq: false, aliasDuplicateObjects: false });

export const kubernetesFunctions = (): FunctionTable => ({
  manifest_decode: define({
    parameters: [aString("manifest")],
    returns: "dynamic",
    body([text]) {
      const manifests = manifestsIn(text);
      if (manifests.length !== 1) throw invalidArgument(0, "it must hold exactly one manifest");
      return fromPlain(manifests[0]);
    },
  }),
  manifest_decode_multi: define({
    parameters: [aString("manifest")],
    returns: "dynamic",
    body: ([text]) => fromPlain(manifestsIn(text)),
  }),
  manifest_encode: define({
    parameters: [aValue("manifest")],
    returns: "string",
    body([value]) {
      if (!isWhollyKnown(value)) return new Unknown("string");
      const data = toPlain(value);
      return Array.isArray(data) ? data.map((each) => `---\n${written(each)}`).join("") : written(data);
    },
  }),
});
