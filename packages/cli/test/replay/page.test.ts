import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { renderPage } from "@tfsim/cli/page/render-page.js";
import { logOf } from "@tfsim/events/log/log.js";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { scratch } from "../../../../test-support/scratch.js";
import { created, destroyed, everyEvent, HEADER, output, SECRET, step, tracked } from "../../../events/test/given.js";

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
if (!executablePath) console.warn("Skipping the page's browser tests: put chromium on PATH, or set CHROMIUM.");

it("holds no sensitive value, not even one that a provider copied", () => {
  const html = renderPage(logOf(HEADER, everyEvent()), "run");
  expect(html).toContain("(sensitive value)");
  expect(html).not.toContain(SECRET);
});

describe.runIf(executablePath)("the page in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    const { chromium } = await import("playwright-core");
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  }, 120_000);
  afterAll(() => browser?.close());

  /** Any error, dialog or request that the page makes fails the test. */
  async function open(events, { title = "run", profile = "terraform" } = {}) {
    const url = pathToFileURL(scratch()("run.html"));
    writeFileSync(url, renderPage(logOf({ ...HEADER, profile }, events), title));
    const page = await browser.newPage();
    const trouble = [];
    for (const kind of ["pageerror", "console", "dialog"]) page.on(kind, (what) => trouble.push(what));
    page.on("request", (request) => request.url() !== url.href && trouble.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(url.href);
    return page;
  }
  const position = async (page) => Number(await page.getByRole("slider").inputValue());
  const lane = (page, address) => page.getByRole("option").filter({ hasText: address });
  const sides = (page, address) => lane(page, address).locator(".word").allTextContents();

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
    expect(await page.locator("main .now").first().textContent()).toContain("outputs-exist");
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
    const hostile = "</script><!--<script><img src=x onerror=alert(1)>'&amp;$&";
    const resource = tracked(`lab_object.a[${JSON.stringify(hostile)}]`, 1, { [hostile]: hostile, turned: "\u202e" });
    const page = await open(step("apply", [created(resource), output("a", hostile, [resource])]), { title: hostile });
    await page.keyboard.press("ArrowDown");
    expect(await page.locator("h1").textContent()).toBe(hostile);
    expect(await page.locator("aside h2.address").textContent()).toBe(resource.address);
    expect(await page.locator("aside td").allTextContents()).toEqual(
      expect.arrayContaining([`"${hostile}"`, '"\\u202e"']),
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
