import { posix } from "node:path";
import { leadsOutside, type PackageAddress, parsePackage } from "@tfsim/core/config/remote/address.js";
import type { Environment } from "@tfsim/core/config/remote/cache.js";
import { archiveFormat, unpack, verifyChecksum } from "./archive.js";
import { DownloadFailure, UnsupportedSource } from "./failure.js";
import { checkOut } from "./git.js";
import { get, parseUrl, shownUrl, sourceFrom } from "./http.js";

const MAX_POINTERS = 5;

async function fetchArchive(url: URL, format: string, files: string): Promise<void> {
  const checksum = url.searchParams.get("checksum");
  // The rest of the query may be signed, so it is not spelled anew.
  url.search = url.search
    .slice(1)
    .split("&")
    .filter((part) => !/^(?:archive|checksum)=/.test(part))
    .join("&");
  const { body } = await get(url);
  if (checksum) verifyChecksum(body, checksum);
  await unpack(body, format, files);
}

/** A URL that is no archive answers with the real source, in a header or a `meta` tag. */
async function sourceBehind(url: URL): Promise<string> {
  url.searchParams.append("terraform-get", "1");
  const reply = await get(url);
  const tags = reply.body.toString("utf8", 0, 2 ** 16).split("<");
  const tag = tags.find((text) => /^meta\s/i.test(text) && /\bname=["']?terraform-get\b/i.test(text)) ?? "";
  const location =
    reply.headers.get("x-terraform-get") ?? /\bcontent=["']([^"']*)/i.exec(tag)?.[1]?.replaceAll("&amp;", "&");
  if (!location) throw new DownloadFailure(`${shownUrl(url)} is no archive, and names no other source`);
  return sourceFrom(reply, location);
}

/** Puts a package in the empty folder `files`, and gives the path within it that its address leads to. */
export async function fetchPackage(
  address: PackageAddress,
  files: string,
  env: Environment,
  pointers = 0,
): Promise<string> {
  const { getter, url: location, query, subdirectory } = address;
  if (leadsOutside(subdirectory)) throw new DownloadFailure("the path after // leads out of the package");
  if (getter === "git") return checkOut(address, files, env).then(() => subdirectory);
  if (getter !== "http" && getter !== "https")
    throw new UnsupportedSource("tfsim downloads only from registries, with git and over HTTP");
  const url = parseUrl(query ? `${location}?${query}` : location);
  const format = archiveFormat(url);
  if (format !== undefined) return fetchArchive(url, format, files).then(() => subdirectory);
  if (pointers === MAX_POINTERS) throw new DownloadFailure(`it leads through more than ${MAX_POINTERS} other sources`);
  return posix.join(await fetchPackage(parsePackage(await sourceBehind(url)), files, env, pointers + 1), subdirectory);
}
