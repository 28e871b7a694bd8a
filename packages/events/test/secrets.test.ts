import { object } from "@tfsim/core/values/build.js";
import { display } from "@tfsim/core/values/display.js";
import { mark } from "@tfsim/core/values/marks.js";
import { int } from "@tfsim/core/values/number.js";
import { SENSITIVE } from "@tfsim/core/values/value.js";
import { HIDDEN, Secrets } from "@tfsim/events/secrets.js";
import { expect, test } from "vitest";

function knowing(...values) {
  const secrets = new Secrets();
  for (const value of values) secrets.addValue(mark(value, SENSITIVE));
  return secrets;
}

test.for([
  ["inside a word", "hunter22", "xhunter22y", "x#y"],
  ["escaped twice", 'a"b<c\nd', String.raw`"a\\\"b\\u003cc\\nd"`, '"#"'],
  ["indented", "one\ntwo", "  one\n      two.", "  #."],
  ["after a backslash", "ted-secret", String.raw`HOST\ted-secret`, "HOST#"],
  ["in capitals", "café-secret", "İ CAFÉ-SECRET", "İ #"],
  ["in base64", "hunter22", "Basic aHVudGVyMjI=", "Basic #"],
  ["in a URL", "p@ss w/rd", "?a=p%40ss+w%2Frd&b", "?a=#&b"],
  ["cut at its end", "0123456789", '"ab 0123456…"', '"ab #…"'],
  ["cut in its middle", "0123456789abcdefgh", "012345…cdefgh!", "#…#!"],
  ["a short one, only as a word", "dev", "dev develop", "# develop"],
  ["not where it is a declared name", "password", "var.password = password", "var.password = #"],
  ["not one of two characters", "is", "it is", "it is"],
])("conceals a secret: %s", ([, secret, text, expected]) => {
  expect(knowing(secret).conceal(text)).toBe(expected.replaceAll("#", HIDDEN));
});

test("secrets that overlap are concealed as one", () => {
  expect(knowing("abcdefgh", "efghijkl").conceal("<abcdefghijkl>")).toBe(`<${HIDDEN}>`);
});

test("hides the copies in a value, and leaves small numbers", () => {
  const value = object([
    ["a", "is"],
    ["b", int(4711)],
    ["c", int(1)],
    ["d", "it is"],
  ]);
  expect(display(knowing("is", int(4711), int(1)).hide(value))).toBe(
    `{ a = ${HIDDEN}, b = ${HIDDEN}, c = 1, d = "it is" }`,
  );
});

test.for([
  ["an inherited input", (value) => ({ type: "step-started", action: "plan", inherited: value })],
  ["a plan's value before", (value) => ({ type: "change-planned", address: "a.b", action: "delete", before: value })],
  ["a plan's value after", (value) => ({ type: "change-planned", address: "a.b", action: "create", after: value })],
])("learns a secret from %s", ([, eventWith]) => {
  const secrets = new Secrets();
  secrets.add(eventWith(object({ password: mark("hunter22", SENSITIVE) })));
  expect(secrets.conceal("it is hunter22")).toBe(`it is ${HIDDEN}`);
});
