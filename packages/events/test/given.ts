import { list, map, object } from "@tfsim/core/values/build.js";
import { mark } from "@tfsim/core/values/marks.js";
import { int, parseNumber } from "@tfsim/core/values/number.js";
import { Null, SENSITIVE, Unknown } from "@tfsim/core/values/value.js";
import { NO_LINKS } from "@tfsim/events/world.js";

export const HEADER = { profile: "terraform", quirks: [], seed: 7 };
export const SECRET = "correct-horse-battery";
const LAB = { module: "", source: "tfsim/lab" };

export function tracked(address, identity, attributes = {}, rest = {}) {
  return {
    address,
    object: identity,
    type: "lab_object",
    provider: LAB,
    status: "ready",
    value: object({ id: `obj-${identity}`, ...attributes }),
    dependencies: [],
    createBeforeDestroy: false,
    stateOnly: false,
    ...rest,
  };
}

export const about = ({ address, object }) => ({ address, object });
export const live = ({ object, type, value }) => ({ object, type, value, links: NO_LINKS });
export const created = (resource) => ({ type: "resource-created", resource, links: NO_LINKS });
export const destroyed = (resource) => ({ type: "resource-destroyed", ...about(resource) });

export function output(name, value, sources, sensitive = false) {
  return { type: "output-set", output: { name, value, sensitive, sources: sources.map(about) } };
}

export function step(action, events, ok = true, started = {}) {
  return [{ type: "step-started", action, ...started }, ...events, { type: "step-finished", ok }];
}

/** A lifecycle with every type of event of the first release. The golden log holds exactly these. */
export function everyEvent() {
  const password = mark(SECRET, SENSITIVE);
  const network = tracked("lab_object.network", 1, {
    tags: map({ team: "blå" }),
    size: int(2),
    note: new Null("string"),
  });
  const database = tracked(
    'module.db["eu"].lab_object.main',
    2,
    { password, url: `db://admin:${SECRET}@host`, ports: list([parseNumber("5432")]), ratio: parseNumber("0.1") },
    {
      dependencies: ["lab_object.network"],
      createBeforeDestroy: true,
      teardown: {
        preventDestroy: false,
        provisioners: [{ command: "backup", sensitive: false, continueOnFailure: false }],
      },
    },
  );
  const server = tracked("lab_object.server[0]", 3);
  const outside = tracked("lab_object.bucket", 4);
  const leaked = tracked(database.address, 5);
  const resized = tracked(network.address, 1, { size: int(3) });
  const drifted = tracked(network.address, 1, { size: int(9) });
  const moved = { ...server, address: "lab_object.web" };
  const data = { address: "data.lab_lookup.zone", type: "lab_lookup", provider: LAB, value: object({ id: "zone-1" }) };
  const error = { summary: "Create failed", detail: "A fault.", origin: "provider", file: "db/main.tf", line: 3 };
  return [
    ...step(
      "apply",
      [
        { type: "data-read", data },
        { type: "change-planned", address: network.address, action: "create" },
        { type: "operation-started", address: network.address, operation: "create" },
        { ...created(network), links: { keys: ["lab_object:obj-1"], holds: [] }, nulled: ["labels"] },
        created(database),
        { type: "provisioner-ran", ...about(database), when: "create", command: `seed ${SECRET}`, sensitive: true },
        created(server),
        { type: "provisioner-ran", ...about(server), when: "create", command: "register obj-3", sensitive: false },
        output("server", "obj-3", [server]),
        output("password", SECRET, [database], true),
      ],
      true,
      { inputs: object({ password, size: parseNumber("2") }) },
    ),
    ...step("drift", [{ type: "cloud-drifted", object: 4, now: live(outside) }]),
    ...step(
      "apply",
      [
        { type: "resource-moved", ...about(server), to: moved.address },
        { type: "resource-imported", resource: outside },
        {
          type: "change-planned",
          address: database.address,
          action: "replace-create-first",
          reason: "attributes",
          attributes: ["ports"],
        },
        { type: "resource-updated", resource: resized, links: NO_LINKS },
        destroyed(moved),
        { type: "resource-deposed", ...about(database) },
        {
          type: "resource-failed",
          address: database.address,
          operation: "create",
          injected: true,
          leaves: "untracked",
          resource: leaked,
          links: NO_LINKS,
        },
        { type: "resource-restored", ...about(database) },
        { type: "error-raised", address: database.address, error },
        { type: "provisioner-failed", ...about(outside), when: "create", command: "exit 1", sensitive: false },
        { type: "resource-tainted", ...about(outside) },
      ],
      false,
      { target: ["module.db"] },
    ),
    ...step("drift", [
      { type: "cloud-drifted", ...about(network), now: live(drifted) },
      { type: "cloud-drifted", ...about(outside) },
    ]),
    ...step("destroy", [
      { type: "resource-refreshed", resource: drifted },
      { type: "resource-found-missing", ...about(outside) },
      { type: "output-withdrawn", name: "server" },
      { type: "output-withdrawn", name: "password" },
      destroyed(database),
      { type: "resource-forgotten", ...about(network) },
      { type: "data-removed", address: data.address },
    ]),
  ];
}

/** The events and keys that were added since. */
export function laterEvents() {
  const password = mark(SECRET, SENSITIVE);
  const address = "lab_object.network";
  return [
    {
      type: "step-started",
      action: "plan",
      inherited: object({ password }),
      module: "v2",
      workspace: "prod",
      replace: [address],
      refresh: false,
      faults: [{ address, on: "create", leaves: "tainted" }],
      schedule: 3,
      interruptAfter: 9,
    },
    { type: "change-planned", address, action: "move", object: 1, from: "lab_object.old" },
    {
      type: "change-planned",
      address,
      action: "replace",
      object: 1,
      replacePaths: [["disk", 0, "key"]],
      before: object({ id: "obj-1", password }),
      after: object({ id: new Unknown("string"), password: mark(new Unknown("string"), SENSITIVE) }),
    },
    { type: "change-planned", address, action: "delete", object: 2, deposed: true },
    {
      type: "cloud-reacted",
      address,
      object: 2,
      rule: "held-names",
      by: 2,
      paths: ["name"],
      guess: true,
      remnant: {
        object: 2,
        type: "lab_object",
        value: object({ password }),
        links: { keys: ["k"], holds: [], place: { region: "r" }, claims: ["tags"], marks: [{ name: "logs", by: 1 }] },
      },
    },
    {
      type: "step-finished",
      ok: true,
      plannedOutputs: [{ name: "id", before: "obj-1", after: new Unknown("string") }],
    },
  ];
}

export function eventsOf(log) {
  const events = [];
  for (let event = log.next(); event; event = log.next()) events.push(event);
  return events;
}
