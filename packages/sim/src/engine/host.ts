import type { SourceRange } from "@tfsim/core/diagnostics.js";
import type { Dialect, Host, ProviderFunctions } from "@tfsim/core/eval/scope.js";
import type { FileSystem } from "@tfsim/core/files/file-system.js";
import { crypto } from "@tfsim/core/lazy-libraries.js";
import type { Configuration } from "./configuration.js";
import { guesserOf } from "./guessed-values.js";

export type BranchListener = (conditional: SourceRange, taken: boolean) => void;

const FIRST_STEP_TIME = Date.UTC(2026, 0, 1);
const STEP_MILLISECONDS = 60_000;

/** What functions see during one step. The clock and every random byte follow from the seed and the step's number. */
export class StepHost implements Host {
  readonly dialect: Dialect;
  readonly cautiousTry: boolean;
  readonly eagerLogic: boolean;
  readonly workspace: string;
  files: FileSystem;
  readonly providerFunctions: ProviderFunctions | undefined;
  readonly time: number;
  readonly guess: Host["guess"];
  applying = false;
  #draws = 0;

  constructor(
    { rules, files, functions, module }: Pick<Configuration, "rules" | "files"> & Partial<Configuration>,
    private readonly seed: number,
    private readonly step: number,
    readonly onBranch?: BranchListener,
    readonly isSearching = false,
  ) {
    this.files = files;
    this.guess = guesserOf(rules, files, module);
    this.providerFunctions = functions;
    this.dialect = rules.dialect;
    this.cautiousTry = rules.cautiousTry;
    this.eagerLogic = rules.eagerLogic;
    this.workspace = rules.workspace;
    this.time = FIRST_STEP_TIME + step * STEP_MILLISECONDS;
  }

  randomBytes(count: number): Uint8Array {
    return crypto()
      .createHash("shake256", { outputLength: count })
      .update(`${this.seed} ${this.step} ${this.#draws++}`)
      .digest();
  }
}
