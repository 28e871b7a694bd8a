// Only plain files are taken from an archive, so no link or device in one can lead anywhere.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { leadsOutside } from "@tfsim/core/config/remote/address.js";
import type { ReadEntry } from "tar";
import { DownloadFailure, UnsupportedSource } from "./failure.js";

const MAX_BYTES = 512 * 2 ** 20;
const MAX_FILES = 100_000;
const TOO_LARGE = `its archive holds more than the limit of ${MAX_BYTES / 2 ** 20} MiB or ${MAX_FILES} files`;

type ArchivedFile = readonly [path: string, contents: Uint8Array];

/** Nothing when neither the `archive` parameter nor the path names one. */
export function archiveFormat({ pathname, searchParams }: URL): string | undefined {
  return searchParams.get("archive") ?? /\.(zip|tar|t[gx]z|tbz2|tar\.(?:gz|bz2|xz|zst))$/.exec(pathname)?.[1];
}

export function verifyChecksum(bytes: Uint8Array, checksum: string): void {
  const [, algorithm, wanted = ""] = /^(md5|sha1|sha256|sha512):([\da-f]+)$/i.exec(checksum) ?? [];
  if (!algorithm) throw new UnsupportedSource("tfsim checks only a checksum that is written as TYPE:HEX");
  const digest = createHash(algorithm).update(bytes).digest("hex");
  if (digest !== wanted.toLowerCase())
    throw new DownloadFailure(`its ${algorithm} checksum is ${digest}, and not ${wanted}`);
}

async function filesOfZip(bytes: Uint8Array): Promise<ArchivedFile[]> {
  const { unzipSync } = await import("fflate");
  let total = 0;
  const filter = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }): boolean => {
    total += Math.max(size, originalSize);
    if (total > MAX_BYTES) throw new DownloadFailure(TOO_LARGE);
    return !name.endsWith("/");
  };
  return Object.entries(unzipSync(bytes, { filter }));
}

async function filesOfTar(bytes: Buffer): Promise<ArchivedFile[]> {
  const { Parser } = await import("tar");
  const files: Promise<ArchivedFile>[] = [];
  await new Promise((resolve, reject) => {
    const parser = new Parser({
      strict: true,
      brotli: false,
      zstd: false,
      filter: (_, entry) => "type" in entry && /File$/.test(entry.type),
    });
    parser.on("entry", (entry: ReadEntry) => files.push(entry.concat().then((contents) => [entry.path, contents])));
    parser.on("end", resolve).on("error", reject).end(bytes);
  });
  return Promise.all(files);
}

const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

async function filesIn(bytes: Buffer, format: string): Promise<ArchivedFile[]> {
  if (!["zip", "tar", "tgz", "tar.gz"].includes(format))
    throw new UnsupportedSource(`tfsim unpacks no ${format} archive`);
  try {
    if (format === "zip") return await filesOfZip(bytes);
    // A server may have taken the compression for an encoding, which is then already undone.
    const plain = isGzip(bytes) ? gunzipSync(bytes, { maxOutputLength: MAX_BYTES }) : bytes;
    if (isGzip(plain))
      throw new Error("The archive is compressed twice, and the parser would unpack it with no limit.");
    return await filesOfTar(plain);
  } catch (error) {
    if (error instanceof DownloadFailure) throw error;
    const isTooLarge = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    throw new DownloadFailure(isTooLarge ? TOO_LARGE : `it is no sound ${format} archive`);
  }
}

export async function unpack(bytes: Buffer, format: string, folder: string): Promise<void> {
  const files = await filesIn(bytes, format);
  if (files.length > MAX_FILES) throw new DownloadFailure(TOO_LARGE);
  for (const [path, contents] of files) {
    if (isAbsolute(path) || leadsOutside(path))
      throw new DownloadFailure(`its archive names ${path}, which is outside of it`);
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}
