import { describe, expect, test } from "vitest";
import { block, CloudBench, FLAG, TEXT, typeWith } from "./cloud-bench.js";

const cloudWith = (rules, others = {}) =>
  new CloudBench({
    providers: { acme: { schema: { attributes: { region: TEXT, profile: TEXT, purge: FLAG } } } },
    resources: { acme_db: typeWith({ parent: TEXT, last: TEXT, keep: FLAG }, rules), ...others },
  });

const pair = (first, second) => block("acme_db.a", first) + block("acme_db.b", `${second};depends_on = [acme_db.a]`);

describe("names", () => {
  test.each([
    [{ of: ["name"] }, 'name = "x"', 'name = "x"', true],
    [{ of: ["name"] }, 'name = "x"', 'name = "X"', false],
    [{ of: ["name"], fold: true }, 'name = "x"', 'name = "X"', true],
    [{ of: ["name", "parent"] }, 'name = "x";parent = "p"', 'name = "x";parent = "q"', false],
    [{ of: ["name", "parent"] }, 'name = "x"', 'name = "x"', true],
    [{ of: ["name", "parent"] }, 'parent = "p"', 'parent = "p"', false],
    [{ of: ["name"], when: "keep" }, 'name = "x"', 'name = "x";keep = true', false],
  ])("under %j, %s and %s collide: %s", (name, first, second, collide) => {
    const { refusal } = cloudWith({ names: [name] }).apply(pair(first, second));
    expect(refusal?.rule).toBe(collide ? "names" : undefined);
  });

  test.each([
    ["p", undefined],
    ["q", "held-names"],
  ])("a held name is recovered only under the same parent: %s", (parent, rule) => {
    const cloud = cloudWith({
      names: [{ of: ["name"], held: true, recovers: { at: "parent", equals: "other.parent" } }],
    });
    cloud.applied(block("acme_db.a", 'name = "x";parent = "p"'));
    cloud.destroy();
    expect(cloud.apply(block("acme_db.a", `name = "x";parent = "${parent}"`)).refusal?.rule).toBe(rule);
  });

  test("a refusal tells the paths, the other object and whether it is a guess", () => {
    const cloud = cloudWith({ names: [{ of: ["name"], guess: true }] });
    const { refusal } = cloud.apply(pair('name = "secret"', 'name = "secret"'));
    expect(refusal).toMatchObject({
      kind: "exists",
      paths: ["name"],
      isGuess: true,
      blockers: [cloud.objectAt("acme_db.a")],
    });
    expect(refusal.detail).not.toContain("secret");
  });

  test.each([
    ['region = "far"', undefined, true],
    ['profile = "other"', undefined, true],
    ["", undefined, false],
    ['region = "far"', ["account"], false],
    ['profile = "other"', ["account"], true],
    ['profile = "other"', [], false],
  ])("a second provider with %s, for a name within %j, may reuse it: %s", (settings, within, ok) => {
    const cloud = cloudWith({ scope: ["account", "region"], names: [{ of: ["name"], within }] });
    const providers = `provider "acme" {};provider "acme" {;alias = "b";${settings};};`;
    expect(cloud.apply(providers + pair('name = "x"', 'name = "x";provider = acme.b')).ok).toBe(ok);
  });

  test("an object keeps its name through an update, and its place through drift", () => {
    const cloud = cloudWith({ scope: ["region"], names: [{ of: ["name"] }] });
    const far = (body) =>
      `provider "acme" {;alias = "far";region = "far";};${block("acme_db.a", `provider = acme.far;name = "x";${body}`)}`;
    cloud.applied(far(""));
    cloud.applied(far("keep = true"));
    cloud.step({ do: "drift", address: "acme_db.a", set: { last: "l" } });
    cloud.applied(far('keep = true;last = "l"') + block("acme_db.b", 'name = "x"'));
  });

  test("a type that drops the rules below it is free of them", () => {
    const cloud = cloudWith({ without: ["names"] });
    cloud.model.families = [{ types: "acme_*", has: ["name"], names: [{ of: ["name"] }] }];
    expect(cloud.apply(pair('name = "x"', 'name = "x"')).ok).toBe(true);
    delete cloud.model.resources.acme_db.without;
    expect(cloud.apply(pair('name = "y"', 'name = "y"')).refusal.rule).toBe("names");
  });
});

describe("held names", () => {
  test.each([
    [true, "", "", true],
    ["keep", "", "keep = true", true],
    ["keep", "", "", false],
    [{ not: "provider.purge" }, "", "", true],
    [{ not: "provider.purge" }, "purge = true", "", false],
  ])("held %j, with the settings %j and the arguments %j, keeps the name: %s", (held, settings, body, isHeld) => {
    const cloud = cloudWith({ names: [{ of: ["name"], held }] });
    cloud.applied(`provider "acme" {;${settings};};${block("acme_db.a", `name = "x";${body}`)}`);
    expect(cloud.destroy().reactions.map(({ rule }) => rule)).toEqual(isHeld ? ["held-names"] : []);
    const { objects, remnants } = cloud.engine.world.cloud;
    expect([objects.size, remnants?.size ?? 0]).toEqual([0, isHeld ? 1 : 0]);
    const { refusal } = cloud.apply();
    expect(refusal && [refusal.rule, refusal.blockers, refusal.isGuess]).toEqual(
      isHeld ? ["held-names", [1], false] : undefined,
    );
  });

  test("a name that only a guess holds is refused as a guess", () => {
    const cloud = cloudWith({ names: [{ of: ["name"] }, { of: ["name"], held: true, guess: true }] });
    cloud.applied(block("acme_db.a", 'name = "x"'));
    cloud.destroy();
    expect(cloud.apply().refusal).toMatchObject({ rule: "held-names", isGuess: true });
  });

  test("a name that a delete takes refuses the next delete, and any type that shares its space", () => {
    const snapshot = typeWith({}, { names: [{ of: ["name"] }] });
    const cloud = cloudWith(
      { names: [{ of: ["last"], space: "acme_copy", taken_by: "delete" }] },
      { acme_copy: snapshot },
    );
    cloud.applied(block("acme_db.a", 'last = "final"'));
    expect(cloud.destroy().ok).toBe(true);
    cloud.applied();
    expect(cloud.destroy().refusal).toMatchObject({ kind: "exists", rule: "held-names", paths: ["last"] });
    expect(
      cloud.apply(block("acme_db.a", 'last = "final"') + block("acme_copy.c", 'name = "final"')).refusal.rule,
    ).toBe("held-names");
  });

  test("no interruption parts a delete from what it leaves", () => {
    for (let interruptAfter = 1; interruptAfter < 7; interruptAfter++) {
      const cloud = cloudWith({ names: [{ of: ["name"], held: true }] });
      cloud.applied(block("acme_db.a", 'name = "x"'));
      cloud.step({ do: "destroy", interruptAfter });
      const { objects, remnants } = cloud.engine.world.cloud;
      expect(objects.size + (remnants?.size ?? 0)).toBe(1);
    }
  });
});

describe("imports", () => {
  const imports = [{ ids: ["name", "{parent}/{name}"], identity: { title: "name" } }];
  test.each([
    ['id = "x"', true],
    ['id = "p/x"', true],
    ['id = "q/x"', false],
    ['identity = { name = "x", parent = "p", account = "1" }', true],
    ['identity = { title = "x" }', true],
    ['identity = { name = "x", parent = "q" }', false],
  ])("%s finds the object: %s", (naming, isFound) => {
    const cloud = cloudWith({ imports });
    const text = `${block("acme_db.a", 'name = "x";parent = "p"')}import {;to = acme_db.a;${naming};}`;
    cloud.step({ do: "drift", create: "acme_db", set: { name: "x", parent: "p" } }, text);
    const { changes, refusal } = cloud.apply();
    expect([changes, refusal?.kind]).toEqual(isFound ? [["import acme_db.a"], undefined] : [[], "not-found"]);
  });
});
