import { readFileSync } from "node:fs";
import { join } from "node:path";
import { renderPage } from "@tfsim/cli/page/render-page.js";
import { findingSubject } from "@tfsim/cli/page/subject.js";
import { packagePath } from "@tfsim/core/package-path.js";
import { list, map, object } from "@tfsim/core/values/build.js";
import { mark } from "@tfsim/core/values/marks.js";
import { SENSITIVE } from "@tfsim/core/values/value.js";
import { logOf } from "@tfsim/events/log/log.js";
import { NO_LINKS } from "@tfsim/events/world.js";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startTfsim } from "../../../../test-support/command.js";
import { folderWith } from "../../../../test-support/scratch.js";
import {
  about,
  created,
  destroyed,
  everyEvent,
  HEADER,
  live,
  output,
  SECRET,
  step,
  tracked,
} from "../../../events/test/given.js";
import { CHROMIUM, sharedBrowser } from "./browser.js";

const HOSTILE = "</script><!--<script><img src=x onerror=alert(1)>'&amp;$&";

/** With no zone, the route has no gateway. Only the plan that fails sees that the token is sensitive. */
const NETWORK = `variable "zones" {
  type    = list(string)
  default = ["a"]
}
variable "token" { type = string }
resource "terraform_data" "key" { input = sensitive(var.token) }
resource "terraform_data" "gateway" { count = length(var.zones) }
resource "terraform_data" "route" {
  triggers_replace = terraform_data.key.id
  input = element( # ${HOSTILE}
    terraform_data.gateway[*].id,
    0,
  )
}
`;

const pageOf = (events, { title = "run", profile = "terraform", subject = undefined } = {}) =>
  renderPage(logOf({ ...HEADER, profile }, events), title, subject);
const updated = (resource) => ({ type: "resource-updated", resource, links: NO_LINKS });
const moved = (resource, to) => ({ type: "resource-moved", ...about(resource), to });
const [a, b, c] = ["a", "b", "c"].map((name, index) => tracked(`lab_object.${name}`, index + 1));

/** The pages that the commands themselves write. */
let saved: (name: string) => string;
const cleanups = [];
beforeAll(async () => {
  const folder = folderWith({ "network/main.tf": NETWORK }, { onTestFinished: (cleanup) => cleanups.push(cleanup) });
  const orders = packagePath("examples/orders");
  const commands = [
    ["check", "network", "--var", `token=${SECRET}`, "--runs", "5", "--workers", "1", "--out", "checked"],
    ["rehearse", `${orders}/after`, "--from", `${orders}/before`, "--out", "rehearsed"],
  ];
  await Promise.all(commands.map((args) => startTfsim(args, folder).ended));
  saved = (name) => readFileSync(join(folder, `${name}.html`), "utf8");
}, 120_000);
afterAll(() => {
  for (const cleanup of cleanups) cleanup();
});

describe("the page holds no sensitive value", () => {
  it("that a provider copied", () => {
    const html = pageOf(everyEvent());
    expect(html).toContain("(sensitive value)");
    expect(html).not.toContain(SECRET);
  });

  it("that only a failed plan marked", () => {
    expect(saved("checked/apply-succeeds-1")).toContain('"name":"token","value":"(sensitive value)"');
    expect(saved("checked/apply-succeeds-1")).not.toContain(SECRET);
  });

  it("that lacks its mark on one side of a change", () => {
    const withPin = (pin) => tracked(a.address, 1, { login: map({ pin }) });
    const drift = (pin) => step("drift", [{ type: "cloud-drifted", ...about(a), now: live(withPin(pin)) }]);
    const html = pageOf([
      ...step("apply", [created(withPin(mark(SECRET, SENSITIVE)))], true, {
        inputs: object({ pin: mark(SECRET, SENSITIVE) }),
      }),
      ...drift("drifted-once"),
      ...drift("drifted-twice"),
      ...step("plan", [], true, { inputs: object({ pin: "given-plainly" }) }),
    ]);
    expect(html).toContain('"path":"login.pin"');
    expect(html).not.toMatch(/drifted-once|drifted-twice|given-plainly/);
  });
});

describe.runIf(CHROMIUM)("the page in Chromium", () => {
  const visit = sharedBrowser();
  const position = async (page) => Number(await page.getByRole("slider").inputValue());
  const goTo = (page, event) => page.getByRole("slider").fill(String(event));
  const lane = (page, address) => page.getByRole("option").filter({ hasText: address });
  const sides = (page, address) => lane(page, address).locator(".word").allTextContents();
  const texts = (page, selector) => page.locator(selector).allTextContents();
  const part = (page, title) => page.getByRole("region", { name: title, exact: true });
  const isInSight = (locator) =>
    locator.evaluate((item) => {
      const { left, top, width, height } = item.getBoundingClientRect();
      return item.contains(document.elementFromPoint(left + width / 2, top + height / 2));
    });

  describe.each([1280, 390])("at %i px", (width) => {
    const open = (events, options = {}) => visit(pageOf(events, options), width);

    it("opens on a finding: its module, resource, source, values, reasons and advice", async () => {
      const page = await visit(saved("checked/apply-succeeds-1"), width);
      expect(await page.locator("h1").textContent()).toContain("Error in function call");
      expect(await texts(page, "dd")).toEqual(["network", "terraform_data.route"]);
      expect(await texts(page, ".source > code")).toEqual([
        `input = element( # ${HOSTILE}`,
        "  terraform_data.gateway[*].id,",
        "  0,",
        ")",
      ]);
      expect(await texts(page, ".source .value")).toEqual(["terraform_data.gateway[*].id is []"]);
      expect(await part(page, "Why").textContent()).toContain("terraform_data.gateway has no instances");
      expect(await part(page, /remedy|helps/).textContent()).toContain("var.zones");
      expect(await part(page, "The steps").innerText()).toContain("zones = []");
      for (const selector of ["h1", ".source .value"]) expect(await isInSight(page.locator(selector))).toBe(true);

      await page.getByRole("button", { name: "See it on the timeline" }).click();
      expect(await isInSight(lane(page, "terraform_data.route").locator(".mark.error"))).toBe(true);
      await page.keyboard.press("ArrowLeft");
      await page.reload();
      expect([await position(page), await isInSight(page.getByRole("slider"))]).toEqual([1, true]);
    });

    it("shows a remedy in place of the advice", async () => {
      const explanation = { steps: [], causes: [], advice: "Think again." };
      const finding = { name: "a", property: "p", summary: "s", file: null, also: [], assumes: [], explanation };
      const told = (more) => findingSubject({ ...finding, ...more }, { suite: "", directory: ".", properties: [] });
      const remedy = { description: "Guard it.", diff: `@@ -1 +1 @@\r\n-old\r\n+${HOSTILE}\r\n` };
      let page = await open(step("apply", []), { subject: told({ remedy }) });
      expect(await texts(page, ".diff :is(del, ins)")).toEqual(["-old\n", `+${HOSTILE}\n`]);
      expect(await texts(page, "article section > p")).toEqual(["Guard it."]);
      page = await open(step("apply", []), { subject: told({}) });
      expect(await texts(page, "article section > p")).toEqual(["Think again."]);
    });

    it("opens a rehearsal on its verdict, and each of its risks on the plan behind it", async () => {
      let page = await visit(saved("rehearsed/rehearsal"), width);
      expect(await page.locator("h1").textContent()).toContain("Do not apply");
      expect(await page.locator(".finding[open] summary").textContent()).toContain("deletes aws_db_instance.orders");
      expect(await part(page, "The plan").textContent()).toContain("-/+ aws_db_instance.orders");
      expect(await part(page, /moved blocks/).textContent()).toContain("from = aws_sqs_queue.events[0]");
      expect((await texts(page, ".lifecycle > li > p")).slice(1)).toEqual([
        "the change",
        "going back to the old version",
      ]);

      page = await visit(saved("rehearsed/keeps-data-1"), width);
      expect(await texts(page, "article .differences :is(.name, .word, ins)")).toEqual([
        "storage_encrypted",
        "forces replacement",
        "true",
      ]);
      expect(await page.locator(".what").textContent()).toMatch(/^aws_db_instance.orders.*planned: replace/);
      expect(await part(page, /moved blocks/).count()).toBe(0);
    });

    it("names just the objects that an output misses at each event", async () => {
      const planned = [a, b, c].map(({ address }) => ({ address }));
      const page = await open([
        ...step("apply", [output("ids", "x", planned), created(a), created(b)], false),
        ...step("apply", [created(c), moved(a, "lab_object.z"), destroyed(b), destroyed(c)], false),
      ]);
      await lane(page, "output.ids").locator(".address").click();
      const seen = [];
      for (const event of [2, 4, 5, 8, 9, 10]) {
        await goTo(page, event);
        const missing = (await texts(page, ".absences li")).map((text) => /lab_object\.(\w)/.exec(text)[1]);
        seen.push([...(await sides(page, "output.ids")), ...missing].join(" "));
      }
      expect(seen).toEqual(["set", "set", "dangling c", "set", "dangling b", "dangling b c"]);
      const bars = lane(page, "output.ids").locator(".bar");
      expect(
        await bars.evaluateAll((all) => all.map((bar) => `${bar.title} ${bar.style.getPropertyValue("--at")}`)),
      ).toEqual(["ready 2", "dangling 5", "ready 7", "dangling 9"]);
    });

    it("shows a step's flags and all its inputs, with what changed", async () => {
      const zones = Array.from({ length: 100 }, (_, index) => `zone-${index}`);
      const page = await open([
        ...step("apply", [], true, { inputs: object({ size: "small", old: true, zones: list(zones) }) }),
        ...step("drift", []),
        ...step("apply", [], true, {
          inputs: object({ size: "large" }),
          inherited: object({ zones: list(zones) }),
          target: [a.address],
          replace: [b.address],
          refresh: false,
          faults: [{ address: a.address, on: "delete" }],
        }),
      ]);
      expect(await texts(page, ".step-flags li")).toEqual([
        "-target=lab_object.a",
        "-replace=lab_object.b",
        "-refresh=false",
        "fault: the delete of lab_object.a fails",
      ]);
      expect(await texts(page, ".inputs :is(code, .word)")).toEqual([
        ...["size", "changed", '"small"', '"large"'],
        ...["old", "changed", "true", "(not set)"],
        ...["zones", ` = ["${zones.join('", "')}"]`, "inherited"],
      ]);
    });

    it("shows an update as before and after, however long the value", async () => {
      const policy = (effect) => `${"x ".repeat(2000)}${effect}${" y".repeat(2000)}`;
      const version = (effect) => tracked(a.address, 1, { rules: map({ policy: policy(effect), kept: "same" }) });
      const page = await open(step("apply", [created(version("Allow")), updated(version("Deny"))]));
      await goTo(page, 3);
      expect(await texts(page, ".differences :is(.name, del, ins)")).toEqual(["rules.policy", "Allow", "Deny"]);
      await page.locator("ins").scrollIntoViewIfNeeded();
      expect(await isInSight(page.locator("ins"))).toBe(true);
      for (const _ of ["start", "end"]) await page.locator(".fold").last().click();
      expect(await page.locator(".pair code").last().textContent()).toBe(`"${policy("Deny")}"`);
    });

    it("follows an object's history through its moves, and leaves out the next one at its old address", async () => {
      const at = (address) => ({ ...a, address });
      const page = await open(
        step("apply", [
          created(a),
          moved(a, b.address),
          created(tracked(a.address, 9)),
          moved(at(b.address), c.address),
          destroyed(at(c.address)),
        ]),
      );
      const historyOf = async ({ address }) => {
        await lane(page, address).locator(".address").click();
        return part(page, "History").locator(".number").allTextContents();
      };
      expect(await historyOf(c)).toEqual(["2", "3", "5", "6"]);
      expect(await part(page, "History").getByRole("button").first().textContent()).toContain("lab_object.a: created");
      expect(await historyOf(a)).toEqual(["2", "3", "4", "5", "6"]);
    });

    it("keeps its controls in sight, and the page still, at each step", async () => {
      const many = Array.from({ length: 60 }, (_, index) => tracked(`lab_object.node[${index}]`, index + 10));
      const page = await open([...everyEvent(), ...step("apply", many.map(created))]);
      await goTo(page, 20);
      for (const key of ["n", "n", "End", "ArrowLeft", "p", "Home", "Shift+ArrowRight"]) {
        await page.keyboard.press(key);
        expect(await page.evaluate(() => scrollY), key).toBe(0);
        if (key === "ArrowLeft") expect(await isInSight(lane(page, "node[59]"))).toBe(true);
      }
      expect(await isInSight(page.getByRole("slider"))).toBe(true);
      await page.locator("footer").scrollIntoViewIfNeeded();
      expect(await isInSight(page.getByLabel("Next event"))).toBe(true);
    });

    it("zooms to the marks of one step", async () => {
      const many = Array.from({ length: 200 }, () => ({ type: "operation-started", ...about(b), operation: "read" }));
      const page = await open([...step("apply", [created(a)]), ...step("apply", [destroyed(a), ...many])]);
      const marks = lane(page, a.address).locator(".mark:visible");
      await marks.nth(1).waitFor();
      await page.getByLabel("Zoom to step").check();
      expect(await marks.evaluateAll((all) => all.map(({ title }) => title))).toEqual(["5: object 1 destroyed"]);
    });

    it("goes through every problem, of one event too, and comes back to its place after a reload", async () => {
      const outputs = ["one", "two", "three"].map((name) => output(name, "obj-1", [a]));
      const page = await open([...step("apply", [created(a), ...outputs]), ...step("apply", [destroyed(a)], false)]);
      const shown = () => page.locator("aside h2.address").textContent();
      await page.keyboard.press("Home");
      const visited = [];
      for (const key of ["n", "n", "n", "n", "p"]) {
        await page.keyboard.press(key);
        visited.push(await shown());
      }
      expect(visited).toEqual(["one", "two", "three", "three", "two"].map((name) => `output.${name}`));

      await page.keyboard.type("z/out");
      await page.reload();
      expect([await position(page), await shown()]).toEqual([8, "output.two"]);
      expect(await page.getByLabel("Zoom to step").isChecked()).toBe(true);
      expect(await page.getByRole("searchbox").inputValue()).toBe("out");
      await page.getByLabel("Next problem").click();
      expect(await shown()).toBe("output.three");
    });

    it("explains each hatching that it draws", async () => {
      const page = await open(everyEvent());
      await page.locator(".track .bar").first().waitFor({ state: "attached" });
      const hatchings = (selector) =>
        page.locator(selector).evaluateAll((bars) => bars.map((bar) => getComputedStyle(bar).backgroundImage));
      const explained = new Set(await hatchings("footer span:has-text('hatched') .bar:visible"));
      expect(explained.size).toBe(3);
      expect(new Set(await hatchings(".track .bar:not(.ready)"))).toEqual(explained);
    });
  });

  const open = (events, options = {}) => visit(pageOf(events, options), 1280);

  it("opens on the error, marks the fault, and shows state beside cloud at any event", async () => {
    const page = await open(everyEvent());
    expect(await page.locator(".what").textContent()).toContain("error: Create failed (db/main.tf:3)");
    expect(await sides(page, "module.db")).toEqual(["ready", "untracked", "same", "exists"]);
    await lane(page, "module.db").locator(".mark.fault").waitFor();
    expect(await sides(page, "output.server")).toEqual(["dangling"]);

    await page.getByRole("slider").fill("32");
    await lane(page, "lab_object.network").locator(".address").click();
    expect(await page.locator("tr.unlike > *").allTextContents()).toEqual(["size", "3", "9"]);
    expect(await sides(page, "lab_object.bucket")).toEqual(["tainted", "gone"]);
    await page.getByRole("slider").fill("0");
    expect(await page.locator(".lane .word").count()).toBe(0);
  });

  it("works by keyboard, and in light and dark", async () => {
    const page = await open(everyEvent(), { profile: "sound" });
    expect(await page.getByLabel("Problems", { exact: true }).locator(".now").textContent()).toContain("outputs-exist");
    const visited = [];
    for (const key of ["Home", "ArrowRight", "Shift+ArrowRight", "n", "n", "p", "ArrowLeft", "End"]) {
      await page.keyboard.press(key);
      visited.push(await position(page));
    }
    expect(visited).toEqual([0, 1, 12, 21, 23, 21, 20, everyEvent().length]);
    await page.keyboard.press("z");
    expect(await page.getByRole("slider").getAttribute("min")).toBe("33");
    await page.keyboard.type("/NETW\n");
    expect(await page.getByRole("option").locator(".address").allTextContents()).toEqual(["lab_object.network"]);
    expect(await page.locator("aside h2.address").textContent()).toBe("lab_object.network");

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe("rgb(255, 255, 255)");
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).toBe("rgb(20, 23, 28)");
  });

  it("keeps a hostile key as text", async () => {
    const resource = tracked(`lab_object.a[${JSON.stringify(HOSTILE)}]`, 1, { [HOSTILE]: HOSTILE, turned: "\u202e" });
    const page = await open(step("apply", [created(resource), output("a", HOSTILE, [resource])]), { title: HOSTILE });
    await page.keyboard.press("ArrowDown");
    expect(await page.locator("h1").textContent()).toBe(HOSTILE);
    expect(await page.locator("aside h2.address").textContent()).toBe(resource.address);
    expect(await page.locator("aside td").allTextContents()).toEqual(
      expect.arrayContaining([`"${HOSTILE}"`, '"\\u202e"']),
    );
    expect(await page.locator("img").count()).toBe(0);
  });

  it("holds 1,000 resources, and finds the one with a problem", async () => {
    const resources = Array.from({ length: 1000 }, (_, index) => tracked(`lab_object.node[${index}]`, index + 1));
    const failure = {
      type: "resource-failed",
      address: resources[999].address,
      operation: "delete",
      injected: true,
      leaves: "nothing",
    };
    const page = await open([
      ...step("apply", resources.map(created)),
      ...step("destroy", [...resources.slice(0, 999).map(destroyed), failure], false),
    ]);
    expect(await page.locator(".lane").count()).toBe(1000);
    await page.getByLabel("Only problems").check();
    expect(await page.locator(".count").textContent()).toBe("1 of 1000 shown");
    await page.locator(".lane:not([hidden]) .mark.fault").click();
    expect(await position(page)).toBe(2003);
  });
});
