// The module registry protocol.
import { newestOf } from "@tfsim/core/config/remote/versions.js";
import { z } from "zod";
import { DownloadFailure } from "./failure.js";
import { type Authorization, get, parseUrl, type Reply, shownUrl, sourceFrom } from "./http.js";

const SERVICES = z.object({ "modules.v1": z.string() });
const VERSIONS = z.object({ modules: z.array(z.object({ versions: z.array(z.object({ version: z.string() })) })) });
const LOCATION = z.object({ location: z.string() });

function contentOf<T>({ url, body }: Reply, shape: z.ZodType<T>, what: string): T {
  try {
    return shape.parse(JSON.parse(body.toString()));
  } catch {
    throw new DownloadFailure(`${shownUrl(url)} did not answer with ${what}`);
  }
}

export class Registry {
  readonly #home: URL;
  readonly #authorization: Authorization | undefined;
  #base: Promise<URL> | undefined;

  constructor(host: string, tokenFor: (host: string) => string | undefined) {
    this.#home = parseUrl(`https://${host}/`);
    const token = tokenFor(this.#home.host);
    this.#authorization = token === undefined ? undefined : { origin: this.#home.origin, header: `Bearer ${token}` };
  }

  async #discover(): Promise<URL> {
    const reply = await get(new URL(".well-known/terraform.json", this.#home), this.#authorization);
    const path = contentOf(reply, SERVICES, "the address of a module registry")["modules.v1"];
    return parseUrl(path.replace(/\/?$/, "/"), reply.url);
  }

  async #ask(path: string): Promise<Reply> {
    this.#base ??= this.#discover();
    return get(new URL(path, await this.#base), this.#authorization);
  }

  /** `name` is `NAMESPACE/NAME/SYSTEM`. */
  async newestVersion(name: string, constraint: string | undefined): Promise<string> {
    const { modules } = contentOf(await this.#ask(`${name}/versions`), VERSIONS, "a list of versions");
    const versions = (modules[0]?.versions ?? []).map(({ version }) => version);
    const [chosen, newest] = [newestOf(versions, constraint), newestOf(versions)];
    if (chosen !== undefined) return chosen.replace(/^v/, "");
    throw new DownloadFailure(
      newest ? `no version meets the constraint; the newest is ${newest}` : "it has no release",
    );
  }

  async sourceOf(name: string, version: string): Promise<string> {
    const reply = await this.#ask(`${name}/${version}/download`);
    const location = reply.headers.get("x-terraform-get") ?? contentOf(reply, LOCATION, "a module's location").location;
    return sourceFrom(reply, location);
  }
}
