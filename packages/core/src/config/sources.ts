// Where the module that a `source` names is on this machine. Nothing is ever downloaded.
import { isAbsolute, posix, relative, sep } from "node:path";
import type { FileSystem } from "../files/file-system.js";
import { jsonDocument } from "../files/json.js";
import { decodeText } from "../files/text.js";

const MANIFEST = ".terraform/modules/modules.json";
const REGISTRY = /^(?:[^/:]+\.[^/]+\/)?[\w-]+\/[\w-]+\/[a-z\d]+(?:\/\/.*)?$/;
const REMOTE = /^(?:[a-z\d]+::|[a-z\d+]+:\/\/|[\w.-]+@[\w.-]+:|[\w-]+(?:\.[\w-]+)+\/)/i;

export function sourceKind(source: string): "local" | "registry" | "remote" | undefined {
  if (/^\.\.?[/\\]/.test(source) || isAbsolute(source)) return "local";
  if (REGISTRY.test(source) && !/^(?:github\.com|bitbucket\.org)\//.test(source)) return "registry";
  return REMOTE.test(source) ? "remote" : undefined;
}

interface Remote {
  /** The same for every spelling of one repository or registry module. */
  readonly package: string;
  readonly subdirectory: string;
  readonly ref: string | undefined;
}

function parseRemote(source: string): Remote {
  const [location = "", query] = source.split("?");
  const [address = "", ...inside] = location.replace(/^(?:\w+::)?(?:[\w+]+:\/\/)?(?:[\w.-]+@)?/, "").split("//");
  const name = address.replace(/^registry\.(?:terraform\.io|opentofu\.org)\/|\.git\/?$|\/$/g, "").replace(":", "/");
  // On these hosts a repository has two names, and any more are folders in it.
  const [, repository = name, folder = ""] = /^((?:github\.com|bitbucket\.org)\/[^/]+\/[^/]+)\/(.*)/.exec(name) ?? [];
  const ref = new URLSearchParams(query).get("ref") ?? undefined;
  return { package: repository.toLowerCase(), subdirectory: posix.join(".", folder, ...inside, "."), ref };
}

interface Installed {
  readonly Key: string;
  readonly Source: string;
  readonly Dir: string;
}

function isInstalled(entry: Partial<Installed> | null): entry is Installed {
  return [entry?.Key, entry?.Source, entry?.Dir].every((field) => typeof field === "string");
}

function readManifest(files: FileSystem): readonly Installed[] {
  const bytes = files.read(MANIFEST);
  if (!bytes) return [];
  const document = jsonDocument({ name: MANIFEST, text: decodeText(bytes, MANIFEST) });
  const modules = (document.data as { Modules?: unknown } | null)?.Modules;
  if (Array.isArray(modules) && modules.every(isInstalled)) return modules;
  throw document.errorAt(["Modules"], "this is not a list of installed modules; run terraform init again");
}

/** Gives a folder relative to the root module. `key` is the names of the calls that lead here, joined by dots. */
export type Locate = (source: string, caller: string, key: string) => string | undefined;

/** A mapped source wins over an installed one. A mapping that names a ref or a folder wins over one that does not. */
export function moduleLocator(files: FileSystem, sources: Readonly<Record<string, string>>): Locate {
  const specificity = ({ ref, subdirectory }: Remote): number => subdirectory.length * 2 + Number(ref !== undefined);
  const mappings = Object.entries(sources)
    .map(([source, folder]) => ({ ...parseRemote(source), folder }))
    .sort((left, right) => specificity(right) - specificity(left));
  let manifest: readonly Installed[] | undefined;

  function fromRoot(path: string): string {
    const route = isAbsolute(path) ? relative(files.root, path).replaceAll(sep, "/") : path.replaceAll("\\", "/");
    return posix.join(route, ".").replace(/(.)\/$/, "$1");
  }

  return (source, caller, key) => {
    if (sourceKind(source) === "local") return fromRoot(isAbsolute(source) ? source : `${caller}/${source}`);
    const wanted = parseRemote(source);
    for (const { package: name, ref, subdirectory, folder } of mappings) {
      const inside = posix.relative(subdirectory, wanted.subdirectory);
      if (name !== wanted.package || (ref ?? wanted.ref) !== wanted.ref || inside.startsWith("..")) continue;
      return fromRoot(`${folder}/${inside}`);
    }
    manifest ??= readManifest(files);
    const installed = manifest.find(({ Key }) => Key === key);
    const isCurrent = installed && JSON.stringify(parseRemote(installed.Source)) === JSON.stringify(wanted);
    return isCurrent ? fromRoot(installed.Dir) : undefined;
  };
}
