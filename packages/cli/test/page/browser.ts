import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { scratch } from "../../../../test-support/scratch.js";

export const CHROMIUM =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
if (!CHROMIUM) console.warn("Skipping the page's browser tests: put chromium on PATH, or set CHROMIUM.");

/**
 * One tab for all the tests of a suite. Gives the way to open a page in it.
 * A test fails on any error, dialog or request that its page makes, and if it leaves that wider than the window.
 */
export function sharedBrowser() {
  let browser: Browser;
  let page: Page;
  let url = "";
  const trouble = [];
  beforeAll(async () => {
    const { chromium } = await import("playwright-core");
    browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
    page = await browser.newPage();
    for (const kind of ["pageerror", "console", "dialog"]) page.on(kind, (what) => trouble.push(what));
    page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
  }, 120_000);
  afterEach(async () => {
    expect(trouble.splice(0)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  });
  afterAll(() => browser?.close());

  return async (html: string, width: number): Promise<Page> => {
    const file = scratch()("page.html");
    writeFileSync(file, html);
    url = pathToFileURL(file).href;
    await page.setViewportSize({ width, height: 720 });
    await page.goto(url);
    return page;
  };
}
