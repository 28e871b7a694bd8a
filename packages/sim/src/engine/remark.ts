/** Something that tfsim took for granted, or set aside, in order to run a configuration. It fails nothing. */
export interface ConfigurationRemark {
  /**
   * - `version-ruled-out`: the configuration asks for another major version of a provider than tfsim knows.
   * - `version-assumed`: the version that tfsim knows would refuse this line, and another may not.
   * - `answer-unused`: an answer is given for a data source that the configuration does not have.
   */
  readonly code: "version-ruled-out" | "version-assumed" | "answer-unused";
  readonly message: string;
  /** `NAMESPACE/TYPE` */
  readonly provider?: string;
  /** The provider's version that tfsim knows. */
  readonly version?: string;
  readonly file?: string;
  readonly line?: number;
}
