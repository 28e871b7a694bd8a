import { danglingOutputs } from "@tfsim/events/dangling-outputs.js";
import { violations } from "@tfsim/events/invariants/operator.js";
import { logOf } from "@tfsim/events/log/log.js";
import { replay } from "@tfsim/events/replay/replay.js";
import { Subject } from "rxjs";
import { describe, expect, it } from "vitest";
import { about, created, destroyed, HEADER, output, step, tracked } from "./given.js";

const [first, second] = [tracked("lab_object.a", 1), tracked("lab_object.a", 2)];
const start = step("apply", [created(first), output("id", "obj-1", [first])]);
const under = (profile, events, options = {}) => replay(logOf({ ...HEADER, profile }, events), options);

describe("an output that outlives its object", () => {
  const replaced = [...start, ...step("apply", [destroyed(first), created(second), output("id", "obj-2", [second])])];
  const abandoned = [...start, ...step("apply", [destroyed(first)], false)];

  it("breaks an invariant under sound, even for a moment", () => {
    expect(under("sound", replaced).broken).toMatchObject({
      invariant: "outputs-exist",
      position: 6,
      address: "output.id",
    });
  });

  it("is fine under sound when it is withdrawn first", () => {
    const events = [...start, ...step("destroy", [{ type: "output-withdrawn", name: "id" }, destroyed(first)])];
    expect(under("sound", events).broken).toBeUndefined();
  });

  it("is nothing under terraform when the step sets it again", () => {
    expect(under("terraform", replaced)).toMatchObject({ broken: undefined, note: undefined });
  });

  it("is a note under terraform when the step leaves it", () => {
    expect(under("terraform", abandoned)).toMatchObject({ broken: undefined, note: { position: 6, severity: "note" } });
  });

  it("reaches a subscriber of a live run once", () => {
    const [events, found] = [new Subject(), []];
    events.pipe(violations("sound")).subscribe(({ position }) => found.push(position));
    under("sound", abandoned, { onEvent: (recorded) => events.next(recorded) });
    expect(found).toEqual([6]);
  });
});

describe("the note on an output with several objects", () => {
  const [a, b] = [tracked("lab_object.a", 1), tracked("lab_object.b", 2)];
  const planned = output("ids", "x", [{ address: a.address }, { address: b.address }]);
  const failedAfter = (...events) => under("terraform", step("apply", events, false));

  it("names each with the event at which it went", () => {
    const { note } = failedAfter(created(a), created(b), output("ids", "x", [a, b]), destroyed(b), destroyed(a));
    expect(note.position).toBe(5);
    expect(note.message).toMatch(/^output.ids references lab_object.b \(object 2\).* from event 6 lab_object.a /);
  });

  it("does not blame a planned object that was created", () => {
    const { note, world } = failedAfter(planned, created(a));
    expect(note.message).toBe("output.ids references the planned lab_object.b, which was not created");
    expect(danglingOutputs(world.state).map(({ source }) => source.address)).toEqual([b.address]);
  });

  it("is not given once all that was planned exists, until one of those goes", () => {
    expect(failedAfter(planned, created(a), created(b)).note).toBeUndefined();
    expect(failedAfter(planned, created(a), created(b), destroyed(b)).note).toMatchObject({
      position: 5,
      message: "output.ids references lab_object.b (object 2), which is not in the state",
    });
  });
});

it.each([
  ["a create over an object", step("apply", [created(second)]), "events-fit", 6],
  ["a delete of what is not there", step("apply", [destroyed(second)]), "events-fit", 6],
  [
    "a live object found missing",
    step("refresh", [{ type: "resource-found-missing", ...about(first) }]),
    "events-fit",
    6,
  ],
  ["an identity used twice", step("apply", [created(tracked("lab_object.b", 1))]), "identities-unique", 6],
  ["an event between steps", [destroyed(first)], "steps-nest", 5],
  ["a plan that changes the state", step("plan", [destroyed(first)]), "steps-nest", 6],
  ["a step within a step", step("apply", step("apply", [])), "steps-nest", 6],
  ["an error in a good step", step("apply", [{ type: "error-raised", error: {} }]), "steps-nest", 7],
])("names the event of %s", (_, events, invariant, position) => {
  expect(under("terraform", [...start, ...events]).broken).toMatchObject({ invariant, position });
});
