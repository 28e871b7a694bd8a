// What `terraform init` installed.
import { posix, resolve } from "node:path";
import { readBytes } from "../../files/bytes.js";
import type { FileSystem } from "../../files/file-system.js";
import { jsonDocument } from "../../files/json.js";
import { exists } from "../../files/looks.js";
import { decodeText } from "../../files/text.js";

export interface Installed {
  /** The names of the calls that lead to it, joined by dots. */
  readonly Key: string;
  readonly Source: string;
  readonly Version?: string;
  readonly Dir: string;
}

function isInstalled(entry: Partial<Installed> | null): entry is Installed {
  return [entry?.Key, entry?.Source, entry?.Dir, entry?.Version ?? ""].every((field) => typeof field === "string");
}

/** `dataDirectory` is `TF_DATA_DIR`. The user names it, so it may be outside of what a module can read. */
export function readInstalled(files: FileSystem, dataDirectory: string | undefined): readonly Installed[] {
  const name = posix.join(dataDirectory || ".terraform", "modules/modules.json");
  const path = resolve(files.root, name);
  const bytes = dataDirectory ? exists(path) && readBytes(path, name) : files.read(name);
  if (!bytes) return [];
  const document = jsonDocument({ name, text: decodeText(bytes, name) });
  const modules = (document.data as { Modules?: unknown } | null)?.Modules;
  if (Array.isArray(modules) && modules.every(isInstalled)) return modules;
  throw document.errorAt(["Modules"], "this is not a list of installed modules; run terraform init again");
}
