import { readFileSync } from "node:fs";
import { toJsonText } from "@tfsim/core/values/json.js";
import { parseLog } from "@tfsim/events/log/reader.js";
import { replay } from "@tfsim/events/replay/replay.js";
import { describe, expect, it } from "vitest";
import { eventsOf } from "./given.js";

const fixture = (name) => readFileSync(new URL(`fixtures/real/${name}`, import.meta.url), "utf8");
const listed = (resources) => resources.map(({ address, status, id }) => `${address} ${status} ${id}`).sort();

/** A run never prints the id of an object whose provisioner failed. Only the next one does. */
const untold = (resources) =>
  resources.map((resource) => (resource.status === "tainted" ? { ...resource, id: null } : resource));

describe.each([
  ["terraform", "Terraform 1.15.5"],
  ["tofu", "OpenTofu 1.11.5"],
])("what %s printed", (binary, printedBy) => {
  const text = fixture(`${binary}.jsonl`);
  const states = JSON.parse(fixture(`${binary}.states.json`));
  const runs = text.split(/^(?=.*"type":"version")/m);
  const whole = replay(parseLog(text));
  const index = (name) => states.findIndex(({ run }) => run === name);
  const stepOf = (name) => whole.steps[index(name)];

  it.each(states)("replays to the real state after the run $run", ({ run, resources, outputs }) => {
    expect(listed(stepOf(run).resources)).toEqual(listed(resources));
    if (stepOf(run).ok) expect(stepOf(run).outputs).toEqual(outputs);
  });

  it.each(states.filter(({ run }) => !["plan", "saved-forget"].includes(run)))(
    "replays the run $run alone",
    ({ run, resources }) => {
      const { steps, broken } = replay(parseLog(runs[index(run)]));
      expect([listed(steps[0].resources), broken]).toEqual([
        listed(untold(resources)).filter((line) => run !== "invalid" || !line.startsWith("local_file")),
        undefined,
      ]);
    },
  );

  it("breaks no invariant, and says what it cannot tell", () => {
    expect(whole).toMatchObject({
      broken: undefined,
      cutShort: false,
      limits: expect.arrayContaining([expect.stringContaining("attribute")]),
    });
    expect(parseLog(text).printedBy).toBe(printedBy);
  });

  it("tells the commands apart", () => {
    const actions = eventsOf(parseLog(text)).flatMap((event) => (event.type === "step-started" ? [event.action] : []));
    expect(actions.slice(6)).toEqual([
      "apply",
      "refresh",
      "plan",
      "apply",
      "apply",
      "apply",
      "apply",
      "destroy",
      "destroy",
    ]);
    expect(states.filter(({ run }) => !stepOf(run).ok).map(({ run }) => run)).toEqual([
      "provisioner",
      "cbd-fails",
      "create-refused",
      "invalid",
      "destroy-fails",
    ]);
  });

  it("gives plans, commands and errors", () => {
    const actionsOn = (run, name) =>
      stepOf(run)
        .changes.filter(({ address }) => address.includes(name))
        .map(({ action }) => action);
    expect([actionsOn("replace", "cert"), actionsOn("replace", "server")]).toEqual([
      ["replace-create-first"],
      ["replace"],
    ]);
    expect([actionsOn("move-import", '"d"'), actionsOn("move-import", "found")]).toEqual([
      ["move", "replace"],
      ["import"],
    ]);
    expect([actionsOn("saved-forget", "found"), stepOf("invalid").changes]).toEqual([["forget"], []]);
    expect(stepOf("clean").commands.toSorted()).toEqual(['echo "up"', "true"]);
    expect(stepOf("provisioner").errors).toMatchObject([{ origin: "provisioner", file: "main.tf", line: 25 }]);
    expect([stepOf("create-refused").errors[0].origin, stepOf("invalid").errors[0].origin]).toEqual([
      "provider",
      "core",
    ]);
  });

  it("is read through the noise of a CI system", () => {
    const noise = '##[group]Run {it}\n{"@level":"debug","@message":"a provider speaks"}\n{"other":1}';
    const noisy = text.replace(/^.+$/gm, (line) => `${noise}\r\n2026-01-01T00:00:00Z \u001b[32m${line}\u001b[0m\r`);
    expect(replay(parseLog(noisy)).steps).toEqual(whole.steps);
    expect(replay(parseLog(text.replaceAll("\n", "\r"))).steps).toEqual(whole.steps);
  });

  it("says when it stops within a run, and goes on after a run that was killed", () => {
    const killed = runs[0].slice(0, runs[0].indexOf("Creation complete"));
    expect(replay(parseLog(killed))).toMatchObject({ cutShort: true, steps: [] });
    const { steps, broken, cutShort } = replay(parseLog(`${killed}\n${runs[1]}`));
    expect([steps[0].interrupted, steps[1].resources, broken, cutShort]).toEqual([
      true,
      whole.steps[1].resources,
      undefined,
      false,
    ]);
  });

  it("refuses a damaged message, and a newer format, at the line", () => {
    const lines = text.split("\n");
    expect(() => replay(parseLog(lines.with(4, lines[4].slice(0, 90)).join("\n")))).toThrow(
      "log:5: this message is damaged",
    );
    expect(() => parseLog(text.replace(/"ui":"1/, '"ui":"2'))).toThrow("log:1: this record has format version 2");
  });
});

describe("a deposed object", () => {
  const line = (type, body) => JSON.stringify({ "@level": "info", "@module": "terraform.ui", type, ...body });
  const hook = (type, action, id) =>
    line(type, { hook: { resource: { addr: "a.b" }, action, id_key: "id", id_value: id } });
  const run = (...lines) => [line("version", { ui: "1.2" }), ...lines].join("\n");
  const refreshOf = (...ids) =>
    ids.flatMap((id) => [hook("refresh_start", undefined, id), hook("refresh_complete", undefined, id)]);
  const planned = line("change_summary", { changes: { operation: "plan" } });
  const applied = line("change_summary", { changes: { operation: "apply" } });
  const error = (address) => line("diagnostic", { diagnostic: { severity: "error", summary: "No", address } });
  const after = (...runs) => replay(parseLog(runs.join("\n"))).steps.map(({ resources }) => listed(resources));

  const replacing = [...refreshOf("old"), planned, hook("apply_start", "create")];
  const deposing = run(...replacing, hook("apply_complete", "create", "new"), error("c.d"));
  const bothDeleting = [
    ...refreshOf("old", "new"),
    planned,
    hook("apply_start", "delete", "new"),
    hook("apply_start", "delete", "old"),
  ];
  const oneEnds = hook("apply_complete", "delete");

  it("goes when two deletes overlap, though only one end is printed", () => {
    expect(after(deposing, run(...bothDeleting, oneEnds, applied))).toEqual([["a.b deposed old", "a.b ready new"], []]);
  });

  it("goes when the other delete fails in its provisioner, with no end printed", () => {
    const provisioning = [hook("provision_start"), hook("provision_errored")];
    expect(after(deposing, run(...bothDeleting, oneEnds, ...provisioning, error("a.b")))[1]).toEqual(["a.b ready new"]);
  });

  it.each(["a.b deposed old", "a.b ready new"])(
    "is told from the current one by the next run, which finds %s",
    (left) => {
      const next = run(...refreshOf(left.split(" ")[2]), planned);
      expect(after(deposing, run(...bothDeleting, oneEnds, error("a.b")), next)[1]).toEqual([left]);
    },
  );

  it("is left by a failed create only if the next run finds what that create left", () => {
    const failing = run(...replacing, hook("apply_errored", "create"), error("a.b"));
    expect(after(failing, run(...refreshOf("old", "half"), planned))[0]).toEqual([
      "a.b deposed old",
      "a.b tainted half",
    ]);
    expect(after(failing, run(...refreshOf("old"), planned))[0]).toEqual(["a.b ready old"]);
  });

  it("goes when a later refresh passes over it", () => {
    expect(after(deposing, run(...refreshOf("new"), planned, applied))[1]).toEqual(["a.b ready new"]);
  });
});

it("keeps every digit of an output", () => {
  const outputs = '{"big":{"sensitive":false,"type":"number","value":12345678901234567890123}}';
  const { world } = replay(
    parseLog(`{"@level":"info","@module":"terraform.ui","outputs":${outputs},"type":"outputs"}`),
  );
  expect(toJsonText(world.state.outputs.get("big").value)).toBe("12345678901234567890123");
});
