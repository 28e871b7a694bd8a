import { memoized } from "@tfsim/core/cached.js";
import { checked, givenData } from "@tfsim/core/files/json-shape.js";
import { packagePath } from "@tfsim/core/package-path.js";
import { layoutOf } from "@tfsim/providers/generic/layout.js";
import { rulesFromFamily } from "@tfsim/providers/knowledge/families.js";
import { blockSchemaOf } from "@tfsim/providers/knowledge/files/block-schema.js";
import { misfitOf } from "@tfsim/providers/knowledge/files/check-model.js";
import { modelShape } from "@tfsim/providers/knowledge/files/model-shape.js";
import { schemaHas } from "@tfsim/providers/knowledge/files/schema-paths.js";
import { mentionsIn } from "@tfsim/providers/knowledge/mentions.js";
import { fitsPattern, isPlainName } from "@tfsim/providers/knowledge/name-pattern.js";
import { Archive } from "@tfsim/providers/packs/archive.js";
import { factsFor, TOPICS } from "@tfsim/providers/packs/facts.js";
import { expect, test } from "vitest";

const archiveOf = memoized((pack) => new Archive(packagePath(`assets/${pack}.pack`)));
const ALL_TYPES = [...TOPICS.keys()].flatMap((pack) => archiveOf(pack).namesIn("resources"));
const schemaOf = memoized((type) => archiveOf(type.split("_")[0]).entry("resources", type).schema);
const typesFitting = memoized((pattern) => ALL_TYPES.filter((type) => fitsPattern(JSON.parse(pattern), type)));
const typesOf = (pattern) => typesFitting(JSON.stringify(pattern));

const PLACE = ["account", "region", "zone", "partition", "dns"];

function isThere({ owner, path, of }, schema, pack) {
  if (owner === "place") return PLACE.includes(path);
  if (owner === "provider") return schemaHas(archiveOf(pack).entry("providers", pack).schema, path);
  if (owner !== "other") return schemaHas(schema, path);
  return of !== undefined && typesOf(of).some((type) => schemaHas(schemaOf(type), path));
}

/** What the rules name and the learned schemas lack. */
function lackedBy(rules, schema, pack) {
  return mentionsIn(rules).flatMap(({ at, found }) => {
    const types = found.relations.flatMap(({ relation }) => relation.type).filter(isPlainName);
    const paths = found.paths.filter((path) => !isThere(path, schema, pack));
    return [
      ...types.filter((type) => !ALL_TYPES.includes(type)),
      ...paths.map(({ owner, path }) => `${owner}.${path}`),
    ].map((name) => `${at.join(".")} names ${name}`);
  });
}

function faultsOfType(pack, section, type, model) {
  const { schema } = archiveOf(pack).entry(section, type) ?? {};
  if (!schema) return [`${type} is not in the pack`];
  const misfit = misfitOf(model, layoutOf(blockSchemaOf(schema), {}), schema);
  const hasNoEvidence = model.unique || Object.keys(model.references ?? {}).length > 0;
  return [
    ...lackedBy(model, schema, pack),
    ...(misfit && !mentionsIn(model).some(({ at }) => at[0] === misfit.at[0]) ? [misfit.reason] : []),
    ...(hasNoEvidence ? ["has unique or references, which take no evidence: give names or uses"] : []),
  ].map((fault) => `${type} ${fault}`);
}

/** A family's rule may mean nothing for some of its types, but not for all. */
function faultsOfFamily(pack, family) {
  let lacked: string[] | undefined;
  for (const type of typesOf(family.types)) {
    const rules = rulesFromFamily(family, type, schemaOf(type));
    if (!rules) continue;
    const own = lackedBy(rules, schemaOf(type), pack);
    lacked = lacked?.filter((fault) => own.includes(fault)) ?? own;
    if (lacked.length === 0) break;
  }
  return (lacked ?? ["has no type"]).map((fault) => `the family ${family.types} ${fault}`);
}

function faultsOf(pack, { families = [], resources = {}, data = {} }) {
  return [
    ...families.flatMap((family) => faultsOfFamily(pack, family)),
    ...Object.entries(resources).flatMap(([type, model]) => faultsOfType(pack, "resources", type, model)),
    ...Object.entries(data).flatMap(([type, model]) => faultsOfType(pack, "data", type, model)),
  ];
}

test.each([...TOPICS.keys()])("the facts of %s are a model, and name only what its schema has", (pack) => {
  const facts = factsFor(`hashicorp/${pack}`);
  checked(givenData(JSON.parse(JSON.stringify(facts))), modelShape());
  expect(faultsOf(pack, facts)).toEqual([]);
});

test("a slip in a fact is found", () => {
  const resources = {
    aws_subnet: {
      uses: [{ type: "aws_vpc", by: { idd: "vpc" }, when: "provider.regio" }],
      guards: [{ on: "delete", kind: "lock", when: { exists: { type: "aws_lock" } } }],
    },
    aws_vpc: { force_new: ["cidr"] },
    aws_vcp: {},
  };
  const families = [{ types: "aws_sqs_*", names: [{ of: ["name", "nmae"] }] }, { types: "aws_sqz_*" }];
  expect(faultsOf("aws", { families, resources })).toEqual([
    "the family aws_sqs_* names.0 names self.nmae",
    "the family aws_sqz_* has no type",
    "aws_subnet uses.0 names self.vpc",
    "aws_subnet uses.0 names other.idd",
    "aws_subnet uses.0 names provider.regio",
    "aws_subnet guards.0 names aws_lock",
    `aws_vpc names "cidr", which the type's schema does not have`,
    "aws_vcp is not in the pack",
  ]);
});
