/** Something that tfsim took for granted, or set aside, in order to run a configuration. It fails nothing. */
export interface ConfigurationRemark {
  /**
   * - `version-ruled-out`: the configuration asks for another major version of a provider than tfsim knows.
   * - `version-assumed`: the version that tfsim knows would refuse this line, and another may not.
   * - `answer-unused`: an answer is given for a data source that the configuration does not have.
   * - `module-not-installed`: a remote module has a stand-in, whose outputs are guesses.
   * - `opentofu-assumed`: only OpenTofu can read the folder, and no profile was asked for.
   * - `file-not-at-hand`: a file that a checkout cannot have was guessed, or a part of the configuration passed over.
   * - `value-guessed`: an expression fails on an invented value, and its own was guessed.
   * - `refusal-waived`: a first apply is refused, and the check went on as if it were not.
   * - `applied-in-stages`: what a `count` or `for_each` reads was applied first.
   */
  readonly code:
    | "version-ruled-out"
    | "version-assumed"
    | "answer-unused"
    | "module-not-installed"
    | "opentofu-assumed"
    | "file-not-at-hand"
    | "value-guessed"
    | "refusal-waived"
    | "applied-in-stages";
  readonly message: string;
  /** `NAMESPACE/TYPE` */
  readonly provider?: string;
  /** The provider's version that tfsim knows. */
  readonly version?: string;
  /** The `source` of a module that is not installed. */
  readonly source?: string;
  /** The addresses of its calls, without keys. */
  readonly calls?: readonly string[];
  readonly file?: string;
  readonly line?: number;
}

export const isAboutMissingModule = ({ code }: ConfigurationRemark): boolean => code === "module-not-installed";

/** Those of several configurations, each once. */
export function remarksOf(
  configurations: readonly { readonly remarks?: readonly ConfigurationRemark[] }[],
): ConfigurationRemark[] {
  const all = configurations.flatMap(({ remarks = [] }) => remarks);
  return [...new Map(all.map((remark) => [JSON.stringify(remark), remark])).values()];
}

/** Whether it tells of something that would have stopped a real run. */
export const isAboutConcession = ({ code }: ConfigurationRemark): boolean =>
  ["opentofu-assumed", "file-not-at-hand", "value-guessed", "refusal-waived", "applied-in-stages"].includes(code);
