// A report can be read at the width of a desktop and of a phone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

import { DESKTOP, PHONE, launchBrowser } from "../support/browser.mjs";

test("a large version space stays legible, and a condition has room", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "querist-report-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const querist = (...words) =>
    execFileSync(resolve(process.env.QUERIST ?? "build/querist"), words, { cwd: folder, stdio: "pipe" });
  writeFileSync(join(folder, "t.features"), "Age: 0..120\nWet\n");
  writeFileSync(join(folder, "t.csv"), "Age,Wet,ok\n0,1,yes\n30,1,yes\n80,1,no\n90,1,no\n5,0,no\n");
  querist("learn", "candidate-elimination", "--examples", "t.csv", "--label", "ok",
    "--features", "t.features", "--answers", "s");
  const html = querist("report", "s", "--output", "-").toString();

  const browser = await launchBrowser();
  t.after(() => browser.close());
  for (const viewport of [DESKTOP, PHONE]) {
    const page = await browser.newPage({ viewport });
    await page.setContent(html);
    const widthOf = async (selector) => (await page.locator(selector).first().boundingBox()).width;
    const natural = await page.locator("img").evaluate((image) => image.naturalWidth);
    assert.ok((await widthOf("img")) >= 0.74 * natural);
    assert.ok((await widthOf(".cards td")) > 300);
    assert.ok((await page.locator("html").evaluate((root) => root.scrollWidth)) <= viewport.width);
    const more = page.locator("details a").first();
    assert.equal(await more.isVisible(), false);
    await page.locator("summary").first().click();
    assert.equal(await more.isVisible(), true);
  }
});
