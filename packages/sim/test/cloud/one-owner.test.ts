import { describe, expect, test } from "vitest";
import { block, CloudBench, computed, NUMBER, TEXT, TEXTS, typeWith } from "./cloud-bench.js";

describe("one for each parent", () => {
  const cloudWith = (more = {}) =>
    new CloudBench({ resources: { acme_policy: typeWith({ text: TEXT }, { one_per: [{ of: ["name"], ...more }] }) } });
  const policy = (label, name, text) => block(`acme_policy.${label}`, `name = "${name}";text = "${text}"`);

  test("two writers overwrite each other for ever", () => {
    const cloud = cloudWith();
    const { reactions } = cloud.applied(policy("a", "p", "A") + policy("b", "p", "B") + policy("c", "q", "C"));
    expect(reactions).toMatchObject([{ address: "acme_policy.a", rule: "one-owner", by: 2, paths: ["text"] }]);
    expect(cloud.applied().changes).toEqual(["update acme_policy.a"]);
    expect(cloud.plan()).toEqual(["update acme_policy.b"]);
  });

  test.each([
    [false, ["create acme_policy.a"]],
    [true, []],
  ])("two that agree converge, and with outlasts = %s the delete of one leaves %j", (outlasts, changes) => {
    const cloud = cloudWith({ outlasts });
    cloud.applied(policy("a", "p", "A") + policy("b", "p", "A"));
    expect(cloud.plan()).toEqual([]);
    cloud.applied(policy("a", "p", "A"));
    expect(cloud.plan()).toEqual(changes);
  });

  test("many writers cost events in proportion", () => {
    const { reactions } = cloudWith().applied(block("acme_policy.a", 'count = 100;name = "p";text = count.index'));
    expect(reactions.length).toBeLessThan(100 * 16);
  });
});

const RULES = { type: ["set", ["object", { port: "number", from: ["list", "string"], note: "string" }]] };

function cloudWith(write) {
  const settings = {
    members: computed(TEXTS),
    rules: RULES,
    tags: { type: ["map", "string"] },
    text: TEXT,
    size: NUMBER,
  };
  const writes = [{ type: "acme_$1", by: { name: "group" }, ...write }];
  return new CloudBench({
    resources: {
      acme_group: typeWith({ ...settings, note: TEXT }),
      acme_group_member: typeWith({ group: TEXT, port: NUMBER, text: TEXT }),
    },
    families: [{ types: "acme_*_member", writes }],
  });
}

const group = (body) => block("acme_group.g", `name = "g";${body}`);
const member = (body = "") => block("acme_group_member.m", `name = "m";group = acme_group.g.name;${body}`);
const [OWNER, MEMBER] = ["update acme_group.g", "create acme_group_member.m"];

const ENTRY = { path: "members", entry: "name" };
const FIELDS = { path: "rules", fields: { port: "port", from: "name" } };
const KEYED = { path: "tags", key: "name", entry: "port" };
const IN_JSON = { path: "text", json_key: "grants", fields: { port: "port", who: ["name"] } };

describe("a list and its members", () => {
  test.each([
    [ENTRY, 'members = ["own"]', 'members = ["own", "m"]'],
    [
      FIELDS,
      'rules = [{ port = 1, from = ["m"], note = "" }]',
      'rules = [{ port = 80, from = ["m", "n"], note = "" }]',
    ],
    [KEYED, 'tags = { own = "1" }', 'tags = { own = "1", m = "80" }'],
    [IN_JSON, "text = jsonencode({ grants = [] })", 'text = jsonencode({ grants = [{ port = 80, who = ["m"] }] })'],
  ])("under %j they fight unless the list has the member", (write, without, listing) => {
    const cloud = cloudWith(write);
    const { reactions } = cloud.applied(group(without) + member("port = 80"));
    expect(reactions).toMatchObject([{ address: "acme_group.g", rule: "one-owner", by: 2, paths: [write.path] }]);
    expect([cloud.applied().changes, cloud.applied().changes, cloud.plan()]).toEqual([[OWNER], [MEMBER], [OWNER]]);

    const agreeing = cloudWith(write);
    agreeing.applied(group(listing) + member("port = 80"));
    expect(agreeing.plan()).toEqual([]);
    agreeing.applied(group(listing));
    expect(agreeing.plan()).toEqual([OWNER]);
  });

  test("a computed list that is left unset starts no fight, until it is set", () => {
    const cloud = cloudWith(ENTRY);
    expect(cloud.applied(group("") + member()).reactions).toEqual([]);
    cloud.applied(group('note = "changed"') + member());
    expect(cloud.plan()).toEqual([]);
    cloud.applied(group('members = ["own"]') + member());
    expect(cloud.plan()).toEqual([MEMBER]);
  });

  test("an owner that ignores the list leaves the member alone when it is updated", () => {
    const cloud = cloudWith(ENTRY);
    const ignoring = (note) =>
      group(`note = "${note}";members = ["own"];lifecycle {;ignore_changes = [members];}`) + member();
    cloud.applied(ignoring("a"));
    cloud.applied(ignoring("b"));
    expect([cloud.plan(), cloud.live("acme_group.g").members]).toEqual([[], ["m", "own"]]);
  });

  test("a member's update takes its old entry out", () => {
    const cloud = cloudWith(FIELDS);
    const owner = group("lifecycle {;ignore_changes = [rules];}");
    cloud.applied(owner + member("port = 80"));
    cloud.applied(owner + member("port = 81"));
    expect(cloud.live("acme_group.g").rules).toEqual([{ port: 81, from: ["m"], note: null }]);
  });

  test("the list's delete takes its members", () => {
    const cloud = cloudWith(ENTRY);
    const alone = block("acme_group_member.m", 'name = "m";group = "g"');
    cloud.applied(group('members = ["m"]') + alone);
    cloud.applied(alone);
    expect(cloud.plan()).toEqual([MEMBER]);
  });

  test("an exclusive member is refused an entry that the list has", () => {
    const { refusal } = cloudWith({ ...ENTRY, exclusive: true }).apply(group('members = ["m"]') + member());
    expect(refusal).toMatchObject({ kind: "exists", rule: "one-owner", paths: ["name"], blockers: [1] });
  });
});

describe("a setting that another object writes", () => {
  test("each of the two reads back the other's value", () => {
    const cloud = cloudWith({ path: "text", value: "text" });
    cloud.applied(group('text = "own"') + member('text = "theirs"'));
    expect([cloud.applied().changes, cloud.applied().changes, cloud.plan()]).toEqual([
      [OWNER],
      ["update acme_group_member.m"],
      [OWNER],
    ]);
    cloud.applied(group('text = "own"'));
  });

  test.each([
    [1, 3, [OWNER]],
    [5, 5, []],
    [20, 8, [OWNER]],
  ])("a size of %d returns to %d whoever writes it", (size, kept, changes) => {
    const cloud = cloudWith({ path: "size", at_least: "port", at_most: { value: 8 } });
    cloud.applied(group(`size = ${size}`) + member("port = 3"));
    expect(cloud.applied().changes).toEqual(changes);
    expect([cloud.live("acme_group.g").size, cloud.plan()]).toEqual([kept, changes]);
  });
});
