import { unescape as decoded } from "node:querystring";
import { DownloadFailure } from "./failure.js";

const MAX_REDIRECTS = 10;
const MAX_BYTES = 256 * 2 ** 20;
export const TIME_LIMIT = 300_000;

export interface Reply {
  /** After redirects. */
  readonly url: URL;
  readonly headers: Headers;
  readonly body: Buffer;
}

/** The `Authorization` header for one origin. No other gets it, wherever a redirect or a registry points. */
export interface Authorization {
  readonly origin: string;
  readonly header: string;
}

/** Without the login and the query, which may hold secrets. */
export const shownUrl = ({ protocol, host, pathname }: URL): string => `${protocol}//${host}${pathname}`;

export function parseUrl(text: string, base?: URL): URL {
  if (!URL.canParse(text, base?.href)) throw new DownloadFailure("its address is no URL");
  return new URL(text, base);
}

function loginIn({ origin, username, password }: URL): Authorization | undefined {
  if (!username && !password) return undefined;
  return { origin, header: `Basic ${Buffer.from(decoded(`${username}:${password}`)).toString("base64")}` };
}

async function bodyOf(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new DownloadFailure(`it is larger than the limit of ${MAX_BYTES / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function send(url: URL, authorization: Authorization | undefined): Promise<[Response, Buffer]> {
  const headers = authorization?.origin === url.origin ? { authorization: authorization.header } : undefined;
  try {
    const signal = AbortSignal.timeout(TIME_LIMIT);
    const response = await fetch(shownUrl(url) + url.search, { headers, redirect: "manual", signal });
    return [response, await bodyOf(response)];
  } catch (error) {
    if (error instanceof DownloadFailure) throw error;
    // The message of an error with no cause may quote a header.
    const { cause, name } = error as Error & { readonly cause?: NodeJS.ErrnoException };
    throw new DownloadFailure(`${url.host} cannot be reached: ${cause?.code ?? cause?.message ?? name}`);
  }
}

export async function get(start: URL, authorization = loginIn(start)): Promise<Reply> {
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (url.protocol !== "https:" && (url.protocol !== "http:" || start.protocol === "https:")) {
      throw new DownloadFailure(`${shownUrl(start)} leads to ${shownUrl(url)}, which is not HTTPS`);
    }
    const [{ ok, status, headers }, body] = await send(url, authorization);
    if (ok) return { url, headers, body };
    const next = status < 400 && headers.get("location");
    const hint = status === 401 || status === 403 ? `; check your credentials for ${url.host}` : "";
    if (!next) throw new DownloadFailure(`${shownUrl(url)} answered ${status}${hint}`);
    url = parseUrl(next, url);
  }
  throw new DownloadFailure(`${shownUrl(start)} redirects more than ${MAX_REDIRECTS} times`);
}

/** A source that a server gave, which may be relative to the address that was asked. */
export function sourceFrom({ url }: Reply, location: string): string {
  return /^\.{0,2}\//.test(location) ? parseUrl(location, url).href : location;
}
