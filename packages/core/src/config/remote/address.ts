// The spellings of a module's `source`.
import { isAbsolute, posix } from "node:path";
import { unescape as decodedPath } from "node:querystring";

const REGISTRY = /^(?:([^/@?]+\.[^/@?]+)\/)?([\w-]+\/[\w-]+\/[a-z\d]+)(?:\/\/[^?]*)?$/;
const REMOTE = /^(?:[a-z\d]+::|[a-z\d+]+:\/\/|[\w.-]+@[\w.-]+:|[\w-]+(?:\.[\w-]+)+\/)/i;
const PUBLIC_REGISTRY = /^registry\.(?:terraform\.io|opentofu\.org)$/;
/** On these hosts a repository has two names, and any more are folders in it. */
const FORGE = /^((?:github\.com|bitbucket\.org)\/[^/]+\/[^/]+?)(?:\.git)?(?:\/(.*))?$/;
const BUCKET_AS_HOST = /^([^/.]+)\.(s3[^/]*\.amazonaws\.com)\/(.*)/;

export function sourceKind(source: string): "local" | "registry" | "remote" | undefined {
  if (/^\.\.?[/\\]/.test(source) || isAbsolute(source)) return "local";
  if (REGISTRY.test(source) && !FORGE.test(source)) return "registry";
  return REMOTE.test(source) ? "remote" : undefined;
}

export interface RegistryAddress {
  readonly kind: "registry";
  /** Nothing when none is written. */
  readonly host: string | undefined;
  /** `NAMESPACE/NAME/SYSTEM`. */
  readonly name: string;
  readonly subdirectory: string;
}

export interface PackageAddress {
  readonly kind: "package";
  /** How it is fetched: what is written before `::` or what a shorthand implies, else the URL's scheme. */
  readonly getter: string;
  /** With shorthands spelled out, and without the subdirectory and the query. */
  readonly url: string;
  readonly query: string;
  readonly subdirectory: string;
}

export type RemoteAddress = RegistryAddress | PackageAddress;

const cleaned = (...parts: string[]): string => posix.join(".", ...parts).replace(/(.)\/$/, "$1");

export const leadsOutside = (path: string): boolean => cleaned(path.replaceAll("\\", "/")).split("/")[0] === "..";

function spelledOut(location: string): { getter?: string; url: string; folder?: string | undefined } {
  const [, repository, folder] = FORGE.exec(location) ?? [];
  if (repository) return { getter: "git", url: `https://${repository}.git`, folder };
  const [, login, path] = /^([\w.-]+@[\w.-]+):\/?(.*)/.exec(location) ?? [];
  if (login) return { getter: "git", url: `ssh://${login}/${path}` };
  if (/^[^/]+\.amazonaws\.com\//.test(location)) {
    return { getter: "s3", url: `https://${location.replace(BUCKET_AS_HOST, "$2/$1/$3")}` };
  }
  if (location.startsWith("www.googleapis.com/")) return { getter: "gcs", url: `https://${location}` };
  return { url: location.startsWith("/") ? `file://${location}` : location };
}

export function parsePackage(source: string): PackageAddress {
  const [, forced, scheme = "", path = "", query = ""] =
    /^(?:([a-z\d]+)::)?([a-z\d+]+:\/\/)?([^?]*)\??(.*)/is.exec(source) ?? [];
  const [location = "", ...inside] = path.split("//");
  const { getter, url, folder = "" } = scheme ? { url: scheme + location } : spelledOut(location);
  const way = (forced ?? getter ?? /^([a-z\d+]+):\/\//i.exec(url)?.[1] ?? "").toLowerCase();
  return { kind: "package", getter: way, url, query, subdirectory: cleaned(folder, ...inside) };
}

export function parseRemote(source: string): RemoteAddress {
  const [, host, name] = (sourceKind(source) === "registry" && REGISTRY.exec(source)) || [];
  if (name === undefined) return parsePackage(source);
  const subdirectory = cleaned(...source.split("//").slice(1));
  return { kind: "registry", host: host?.toLowerCase().replace(/:443$/, ""), name, subdirectory };
}

/** The same for every way to reach one repository, archive or registry module. */
export function packageName(address: RemoteAddress): string {
  if (address.kind === "package") {
    const location = address.url.replace(/^(?:[\w+]+:\/\/)?(?:[^/]*@)?/, "").replace(/(?:\.git)?\/?$/, "");
    return decodedPath(location).toLowerCase();
  }
  const { host, name } = address;
  return (host === undefined || PUBLIC_REGISTRY.test(host) ? name : `${host}/${name}`).toLowerCase();
}

/** What a query says of which contents are wanted, such as `ref`, and not of how to fetch them. */
export function selectionOf(address: RemoteAddress): string {
  const query = new URLSearchParams(address.kind === "package" ? address.query : "");
  for (const name of ["depth", "sshkey"]) query.delete(name);
  query.sort();
  return query.toString();
}

/** A source as reports show it, without the passwords and keys that its URL may hold. */
export function withoutCredentials(source: string): string {
  return source
    .replace(/(https?:\/\/)[^/?]*@/i, "$1…@")
    .replace(/([?&][\w-]*(?:key|token|secret|password|sig|credential)[\w-]*=)[^&]*/gi, "$1…");
}
