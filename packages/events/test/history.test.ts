import { logOf } from "@tfsim/events/log/log.js";
import { History } from "@tfsim/events/replay/history.js";
import { foldLog } from "@tfsim/events/replay/replay.js";
import { expect, it } from "vitest";
import { everyEvent, HEADER } from "./given.js";

function why(address, until = undefined) {
  const history = new History(address);
  foldLog(logOf(HEADER, everyEvent()), { until, onEvent: (recorded) => history.add(recorded) });
  return history.chain().map(({ step, type }) => `${step} ${type}`);
}

it("follows a resource back through a move", () => {
  expect(why("lab_object.web")).toEqual([
    "1 resource-created",
    "1 provisioner-ran",
    "3 resource-moved",
    "3 resource-destroyed",
  ]);
});

it("explains an output by the objects that it was read from", () => {
  expect(why("output.server", 30)).toEqual([
    "1 resource-created",
    "1 provisioner-ran",
    "1 output-set",
    "3 resource-moved",
    "3 resource-destroyed",
  ]);
});

it("takes a module for all that it holds", () => {
  expect(why("module.db")).toEqual(why('module.db["eu"].lab_object.main'));
  expect(why("module.db")).toContain("3 error-raised");
});

it("says what the log has when it lacks the address", () => {
  expect(() => why("output.sever")).toThrow(
    "no event is about output.sever; the log has output.password, output.server",
  );
  expect(() => why("web")).toThrow("is no address");
});
