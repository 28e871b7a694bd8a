const numberIn = (variable, fallback) => Number(process.env[variable] ?? fallback);

/** The size and seed of a batch. The defaults are the small one that CI runs. */
export const BATCH = {
  seed: numberIn("TFSIM_SEED", 1),
  lifecycles: numberIn("TFSIM_LIFECYCLES", 6),
  expressions: numberIn("TFSIM_EXPRESSIONS", 150),
  plans: numberIn("TFSIM_PLANS", 2),
  crashes: numberIn("TFSIM_CRASHES", 1),
  /** Seconds that shrinking one disagreement may take, since each try runs the real binary. */
  shrinking: numberIn("TFSIM_SHRINK_SECONDS", 60),
};
