import { readFileSync } from "node:fs";
import { memoized } from "@tfsim/core/cached.js";
import { packagePath } from "@tfsim/core/package-path.js";
import { type ByName, entryOf } from "../knowledge/model.js";

/** `assets/NAME.ids.json`. Types are named without the provider's prefix. */
interface IdFile {
  /** From a character to the text that it stands for in a template. */
  readonly abbreviations: ByName<string>;
  readonly ids: ByName<string>;
  /** The templates of a `name` that the cloud decides. */
  readonly ownNames?: ByName<string>;
  /** From an argument to the type whose id it takes, where its name does not say so. `TYPE.NAME` is for one type. */
  readonly names?: ByName<string>;
}

const fileOf = memoized(
  (provider): IdFile => JSON.parse(readFileSync(packagePath(`assets/${provider}.ids.json`), "utf8")),
);

/** The form of the id of each of a provider's types, from its documentation. It is read when first asked. */
export class IdTable {
  constructor(private readonly provider: string) {}

  #template(table: "ids" | "ownNames", type: string): string | undefined {
    const file = fileOf(this.provider);
    const short = entryOf(file[table], type.replace(`${this.provider}_`, ""));
    return (
      short && Object.entries(file.abbreviations).reduce((text, [sign, long]) => text.replaceAll(sign, long), short)
    );
  }

  idOf(type: string): string | undefined {
    return this.#template("ids", type);
  }

  templates(): string[] {
    return Object.keys(fileOf(this.provider).ids).map((type) => this.idOf(type) as string);
  }

  nameOf(type: string): string | undefined {
    return this.#template("ownNames", type);
  }

  /** The id that an argument takes in just this type. */
  idTakenBy(type: string, argument: string): string | undefined {
    const other = entryOf(fileOf(this.provider).names, `${type.replace(`${this.provider}_`, "")}.${argument}`);
    return other && this.idOf(other);
  }

  /** The id that an argument or a variable such as `backend_subnet_id` takes, by the longest end of its name. */
  idNamedBy(name: string): string | undefined {
    const words = name.replace(/(_resource)?_id$/, "").split("_");
    for (let start = 0; start < words.length; start++) {
      const stem = words.slice(start).join("_");
      const id = this.idOf(entryOf(fileOf(this.provider).names, `${stem}_id`) ?? stem);
      if (id !== undefined) return id;
    }
    return undefined;
  }
}
