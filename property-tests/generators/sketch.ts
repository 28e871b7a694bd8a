import fc from "fast-check";

// A sketch is a configuration as plain data. Its numbers pick, modulo what is there, among the blocks declared
// earlier, so that every sketch renders and fast-check can drop any block while it shrinks.

const pick = fc.nat(11);
const rarely = (arbitrary, freq = 4) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: freq }, { arbitrary, weight: 1 });
const sometimes = (arbitrary) => rarely(arbitrary, 1);
const reference = fc.record({ target: pick, form: pick });

export const REPETITIONS = ["single", "size", "flag", "names", "keys"];
const repetition = fc.constantFrom("single", ...REPETITIONS);

const resource = fc.record({
  kind: fc.constant("resource"),
  type: fc.constantFrom("lab_object", "lab_object", "lab_object", "lab_object", "lab_legacy", "gated_record"),
  repetition,
  named: fc.boolean(),
  zoned: fc.boolean(),
  noted: fc.boolean(),
  parent: sometimes(reference),
  peer: rarely(reference, 2),
  dependsOn: rarely(pick, 6),
  createFirst: rarely(fc.constant(true)),
  ignoresZone: rarely(fc.constant(true), 10),
  triggeredBy: rarely(pick, 10),
  provisioned: rarely(fc.constant(true)),
  teardown: rarely(fc.constantFrom("id", "each", "tags"), 2),
});

const local = fc.record({ kind: fc.constant("local"), reads: fc.array(reference, { minLength: 1, maxLength: 2 }) });
const lookup = fc.record({ kind: fc.constant("data"), target: pick, indirect: fc.boolean() });
const leaf = fc.oneof(
  { arbitrary: resource, weight: 6 },
  { arbitrary: local, weight: 1 },
  { arbitrary: lookup, weight: 1 },
);

const call = fc.record({
  kind: fc.constant("module"),
  repetition,
  input: sometimes(reference),
  dependsOn: rarely(pick),
  blocks: fc.array(leaf, { minLength: 1, maxLength: 3 }),
});

const output = fc.record({
  shape: fc.constantFrom("ids", "first", "zipmap", "notes"),
  reads: fc.array(reference, { minLength: 1, maxLength: 2 }),
});

export const sketches = fc.record({
  blocks: fc.array(fc.oneof({ arbitrary: leaf, weight: 6 }, { arbitrary: call, weight: 1 }), {
    minLength: 1,
    maxLength: 6,
    size: "max",
  }),
  token: sometimes(fc.record({ reference, guarded: fc.boolean() })),
  outputs: fc.array(output, { minLength: 1, maxLength: 3 }),
});

/** How one version of the configuration differs from its sketch. */
export const edits = fc.record({
  kind: fc.constantFrom("drop", "rename", "move", "repeat", "create-first"),
  block: pick,
});
