// A test with the real program, in a real browser.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { DESKTOP, launchBrowser } from "./browser.mjs";
import { Workplace } from "./person.mjs";

const FEATURES = "Feathers # has feathers\nEggs # lays eggs\nFlies\nMilk\n";

let browser;
let context;
before(async () => {
  browser = await launchBrowser();
  context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce" });
});
after(() => browser.close());

/** Each test gets a scratch folder, and fails on any error in a page or request to elsewhere. */
export function scenario(name, body) {
  test(name, { timeout: 120_000 }, async () => {
    const place = new Workplace();
    const faults = [];
    const open = async (link) => {
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error));
      page.on("request", (request) => request.url().startsWith(link) || faults.push(request.url()));
      await page.goto(link);
      return page;
    };
    const features = ["--features", place.write("f.features", FEATURES), "--concept-name=an animal"];
    const learn = async (learner, ...options) => {
      const run = place.start("learn", learner, "--oracle=human", "--json", ...options);
      return { run, page: await open(await run.link()) };
    };
    try {
      await body({ place, open, features, learn });
      assert.deepEqual(faults, []);
    } finally {
      await Promise.all([place.close(), ...context.pages().map((page) => page.close())]);
    }
  });
}
