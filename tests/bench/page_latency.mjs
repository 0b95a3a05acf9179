// How long a person waits for the next question: from the key that gives an answer to the frame
// that shows the next one, in headless Chromium, over gRPC and with every answer stored.
//
//   node tests/bench/page_latency.mjs [FEATURES [ANSWERS]]

import { DESKTOP, launchBrowser } from "../support/browser.mjs";
import { knowerOfRules, play, Workplace } from "../support/person.mjs";

const [features = 50, answers = 200] = process.argv.slice(2).map(Number);
const names = Array.from({ length: features }, (_, i) => `Feature${i}`);

let seed = 1;
const anyName = () => names[(seed = (seed * 48271) % 2147483647) % features];
const rules = knowerOfRules(
  names.map(() => ({ if: [anyName(), anyName()], then: [anyName()] })),
);
const conditions = names.filter((_, i) => i % 3 === 0);
const concept = {
  accepts: (values) => conditions.every((name) => values[name] === "yes"),
  exceptionTo: () => ({ values: Object.fromEntries(conditions.map((name) => [name, "yes"])) }),
};

/** Runs in the page. An answer's key is the last one before the question changes. */
function recordWaits() {
  const stage = document.getElementById("stage");
  let pressed;
  let shown = stage.dataset.question;
  window.waits = [];
  document.addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });
  new MutationObserver(() => {
    if (!stage.dataset.question || stage.dataset.question === shown) return;
    shown = stage.dataset.question;
    const start = pressed;
    // A task posted from an animation frame runs once that frame is painted.
    window.painted = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (start) window.painted.then(() => window.waits.push(performance.now() - start));
  }).observe(stage, { attributeFilter: ["data-question"] });
}

async function waitsWith(browser, learner, knower) {
  const place = new Workplace();
  const page = await browser.newPage({ viewport: DESKTOP });
  try {
    const file = place.write("f.features", names.map((name) => `${name} # about ${name}\n`).join(""));
    await page.goto(await place.start("learn", learner, "--oracle=human", "--features", file).link());
    await page.evaluate(recordWaits);
    const until = async (_, answered) => {
      await page.evaluate(() => window.painted);
      return answered.length === answers;
    };
    await play(page, knower, { until });
    return await page.evaluate(() => window.waits);
  } finally {
    await Promise.all([page.close(), place.close()]);
  }
}

const browser = await launchBrowser();
console.log("| Learner | Answers | Median, ms | 99th percentile, ms | Longest, ms |\n|---|--:|--:|--:|--:|");
for (const [learner, knower] of [["horn", rules], ["exploration", rules], ["candidate-elimination", concept]]) {
  const waits = (await waitsWith(browser, learner, knower)).sort((a, b) => a - b);
  const at = (share) => waits[Math.ceil(share * waits.length) - 1].toFixed(0);
  console.log(`| ${learner} | ${waits.length} | ${at(0.5)} | ${at(0.99)} | ${at(1)} |`);
}
await browser.close();
