import { expect, test } from "vitest";
import { Bench, plain } from "./bench.js";

test.each([
  ["random_id", "byte_length = 0"],
  ["random_bytes", "length = 1e9"],
  ["random_string", "length = 2; min_upper = 2; min_lower = 1"],
  ["random_string", "length = 2; upper = false; lower = false; special = false; number = false"],
  ["random_integer", "min = 2; max = 1"],
  ["time_static", 'rfc3339 = "yesterday"'],
  ["time_offset", ""],
  ["time_offset", "offset_years = 1e9"],
  ["time_sleep", 'create_duration = "soon"'],
  ["local_file", 'filename = "a"'],
  ["local_file", 'filename = "a"; content = ""; file_permission = "999"'],
  ["tls_private_key", 'algorithm = "DSA"'],
])("%s refuses { %s }", (type, body) => {
  expect(new Bench().apply(type, body).kind).toBe("invalid");
});

test("the forms of a random id are of the same bytes, and importing it gives them all", () => {
  const bench = new Bench();
  const made = plain(bench.apply("random_id", 'byte_length = 9; prefix = "p-"'));
  expect(made.hex).toBe(`p-${Buffer.from(made.id, "base64url").toString("hex")}`);
  expect(plain(bench.managed("random_id").imported(`p-,${made.id}`, bench.request()))).toEqual(made);
  expect(bench.managed("null_resource").imported("1", bench.request()).kind).toBe("invalid");
});

test("a random string keeps to its classes and minimums", () => {
  const body = 'length = 40; upper = false; numeric = false; min_special = 35; override_special = "_"';
  const result = new Bench().apply("random_password", body).get("result");
  expect(result).toMatch(/^[a-z_]{40}$/);
  expect(result.replace(/[a-z]/g, "").length).toBeGreaterThanOrEqual(35);
});

test("pets of one word are unique and long enough to be ids", () => {
  const bench = new Bench();
  const names = Array.from({ length: 1024 }, () => bench.apply("random_pet", "length = 1").get("id"));
  expect(new Set(names.filter((name) => name.length >= 8)).size).toBe(1024);
});

test("a seed gives one order in any run", () => {
  const order = (seed, body) =>
    plain(Object.assign(new Bench(), { seed }).apply("random_shuffle", `input = range(20); ${body}`)).result;
  expect(order(1, 'seed = "s"')).toEqual(order(2, 'seed = "s"'));
  expect(order(1, "")).not.toEqual(order(2, ""));
});

test("a file is read from the simulated cloud before the module's folder", () => {
  const bench = new Bench({ files: { "main.tf": "", "a.txt": "on disk" } });
  expect(bench.read("local_file", 'filename = "a.txt"').get("content")).toBe("on disk");
  const made = bench.apply("local_file", 'filename = "a.txt"; content = "made"');
  expect(plain(bench.read("local_file", 'filename = "a.txt"'))).toMatchObject({ content: "made", id: made.get("id") });
});

test.each(["private_key_pem", "private_key_openssh"])("the public key of a %s is the one made with it", (form) => {
  const bench = new Bench();
  const key = plain(bench.apply("tls_private_key", 'algorithm = "ED25519"'));
  const answer = plain(bench.read("tls_public_key", `${form} = ${JSON.stringify(key[form])}`));
  expect(answer).toMatchObject({ algorithm: "ED25519", public_key_openssh: key.public_key_openssh });
});

test("an ephemeral password is new each time that it is opened", () => {
  const bench = new Bench();
  const first = bench.read("random_password", "length = 20", "ephemeral").get("result");
  bench.time += 1000;
  expect(first).toHaveLength(20);
  expect(bench.read("random_password", "length = 20", "ephemeral").get("result")).not.toBe(first);
});
