export type Invariant = "steps-nest" | "events-fit" | "identities-unique" | "outputs-exist";

/** A broken invariant. */
export interface Violation {
  readonly invariant: Invariant;
  /** A `note` is behaviour that Terraform is known for, under a profile that follows Terraform. */
  readonly severity: "error" | "note";
  /** The event that broke it, counted from 1. */
  readonly position: number;
  /** The output that dangles, as `output.NAME`. */
  readonly address?: string;
  readonly message: string;
}
