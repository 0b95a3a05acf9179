// Whole dialogues with the real program, in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PHONE } from "../../support/browser.mjs";
import {
  answer,
  areEquivalent,
  BICYCLE_KNOWER,
  describe,
  knowerOfRules,
  nextCard,
  play,
} from "../../support/person.mjs";
import { scenario } from "../../support/scenario.mjs";

const RULES = [
  { if: ["Feathers"], then: ["Eggs"] },
  { if: ["Flies", "Eggs"], then: ["Feathers"] },
  { if: ["Milk", "Feathers"], then: [], impossible: true },
];
const KNOWER = knowerOfRules(RULES);
const BICYCLE = ["--features=examples/bicycle/bicycle.features", "--concept-name=a bicycle"];

const afterAnswers = (count) => ({ until: (_, answered) => answered.length === count });
const atFirst = (showing) => ({ until: (card) => card.showing === showing });
const contentOf = ({ premise, conclusion, values }) => JSON.stringify([premise, conclusion, values]);
const historyOf = (page) => page.locator("#history .answer");

async function assertLearned(run, prompts) {
  const result = await run.ended();
  assert.equal(result.status, "exact", run.output.stderr);
  assert.ok(areEquivalent(result.rules, RULES), JSON.stringify(result.rules));
  if (prompts !== undefined) assert.equal(result.queries.total, prompts);
  return result;
}

scenario("horn ends with the hidden rules, and the downloads outlast the learner", async ({ features, learn }) => {
  const { run, page } = await learn("horn", ...features);
  const { card, answered } = await play(page, KNOWER);
  assert.equal(card.showing, "ended");
  const { queries } = await assertLearned(run, answered.length);
  assert.equal(queries.equivalence, 0);
  assert.equal(queries.implication, answered.filter(({ showing }) => showing !== "case").length);
  assert.equal(new Set(answered.map(contentOf)).size, answered.length);
  assert.match(run.output.stderr, /learn exploration/);

  assert.equal(await page.textContent("#asked"), String(answered.length));
  assert.equal(await page.locator(".confirmed li").count(), RULES.length);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("text=Rules file")]);
  assert.match(readFileSync(await download.path(), "utf8"), /^Feathers -> Eggs$/m);
  assert.equal(await page.textContent("#notice"), "");
});

scenario("exploration ends with the hidden rules, in one process too", async ({ features, learn }) => {
  const { run, page } = await learn("exploration", "--in-process", ...features);
  const { answered } = await play(page, KNOWER);
  await assertLearned(run, answered.length);
  assert.doesNotMatch(run.output.stderr, /learn exploration/);
});

scenario("candidate elimination ends with the hidden concept, and charts the way", async ({ learn }) => {
  const { run, page } = await learn("candidate-elimination", ...BICYCLE);
  const { card, answered } = await play(page, BICYCLE_KNOWER, afterAnswers(1));
  assert.equal(answered[0].showing, "example");
  assert.equal(await page.textContent("#heading"), "Is this a bicycle?");
  assert.match(await page.textContent(".legend"), /my bike/);
  const mine = { Basket: "no", ...BICYCLE_KNOWER.exceptionTo().values };
  assert.deepEqual(
    await page.locator(".differs .name").allTextContents(),
    Object.keys(card.values).filter((name) => card.values[name] !== mine[name]),
  );
  await play(page, BICYCLE_KNOWER);
  const result = await run.ended();
  assert.deepEqual(result.concept, { Wheels: { min: 2, max: 2 }, Power: ["pedals"] });
  assert.equal(await page.textContent(".found"), "Wheels is 2 and Power is pedals");
  assert.match(await page.getAttribute(".chart", "aria-label"), /from [\d,]{3,} to 1$/);
});

scenario("where no concept fits, none is charted or offered as a file", async ({ place, learn }) => {
  const known = place.write("k.csv", "Size,ok\n1,yes\n20,no\n50,yes\n");
  const sizes = place.write("s.features", "Size: 0..99\n");
  const { page } = await learn("candidate-elimination", "--features", sizes, "--examples", known, "--label=ok", "--review");
  await page.getByText("Full result").waitFor();
  assert.equal(await page.textContent(".size"), "0 concepts fit your answers");
  assert.equal(await page.locator(".chart").count(), 0);
  assert.equal(await page.getByText("Concept file").count(), 0);
});

scenario("undo brings the last question back, and costs no other answer", async ({ features, learn }) => {
  const { run, page } = await learn("horn", ...features);
  const first = await play(page, KNOWER, { until: (card, done) => done.length > 1 && card.showing === "case" });
  await page.keyboard.press(KNOWER.accepts(first.card.values) ? "n" : "y");
  const misled = await nextCard(page, first.card);
  await page.keyboard.press("u");
  await historyOf(page).nth(first.answered.length).waitFor({ state: "detached" });
  const rest = await play(page, KNOWER, { after: misled });
  const all = [...first.answered, ...rest.answered];
  assert.equal(new Set(all.map(contentOf)).size, all.length);
  await assertLearned(run, all.length + 1);
});

/** Says no to one true case, and later offers that very case as a counterexample. */
async function slipIntoAClash(page) {
  const { card } = await play(page, KNOWER, {
    until: ({ showing, values }) => showing === "case" && KNOWER.accepts(values),
  });
  await page.keyboard.press("n");
  const has = (name) => card.values[name] === "yes";
  const exceptionTo = (premise, conclusion) =>
    premise.every(has) && !(conclusion.length > 0 && conclusion.every(has))
      ? { name: "dodo", values: card.values }
      : KNOWER.exceptionTo(premise, conclusion);
  assert.equal((await play(page, { ...KNOWER, exceptionTo }, { after: card })).card.showing, "clash");
}

scenario("a contradiction shows the answers that clash, and one can be changed", async ({ features, learn }) => {
  const { run, page } = await learn("horn", ...features);
  await slipIntoAClash(page);
  assert.equal(await page.locator(".clash .answer").count(), 2);
  assert.match(await page.textContent(".clash"), /dodo/);
  await page.locator(".clash").getByRole("button", { name: /^Change to yes/ }).click();
  await page.locator(".clash").waitFor({ state: "detached" });
  await play(page, KNOWER);
  await assertLearned(run);
});

scenario("answers that clash and are kept end the run as inconsistent", async ({ features, learn }) => {
  const { run, page } = await learn("horn", ...features);
  await slipIntoAClash(page);
  await page.keyboard.press("k");
  const result = await run.ended();
  assert.deepEqual([result.code, result.status], [4, "inconsistent"]);
  assert.match(await page.textContent("#heading"), /contradict/);
});

scenario("a review lets an early answer be changed, and keeps the later ones", async ({ learn }) => {
  const { run, page } = await learn("candidate-elimination", "--review", ...BICYCLE);
  const { card, answered } = await play(page, BICYCLE_KNOWER);
  assert.equal(card.showing, "review");
  await page.getByRole("button", { name: /^Take back: Your example/ }).click();
  await historyOf(page).nth(answered.length - 1).waitFor({ state: "detached" });
  const again = await play(page, BICYCLE_KNOWER);
  assert.equal(await historyOf(page).count(), answered.length - 1 + again.answered.length);
  await page.keyboard.press("k");
  assert.deepEqual((await run.ended()).concept, { Wheels: { min: 2, max: 2 }, Power: ["pedals"] });
});

scenario("don't know leaves a rule open, and the result says so", async ({ features, learn }) => {
  const { run, page } = await learn("horn", ...features);
  const isDoubted = (card) => card.showing === "rule" && card.premise.includes("Milk") && !KNOWER.exceptionTo(card.premise, card.conclusion);
  let card;
  for (;;) {
    ({ card } = await play(page, KNOWER, { after: card, until: isDoubted }));
    if (!card.isQuestion) break;
    await page.keyboard.press("d");
  }
  const result = await run.ended();
  assert.deepEqual([result.status, result.guarantee.kind], ["approximate", "tested"]);
  assert.match(await page.textContent("#gist"), /1 not confirmed/);
  assert.match(await page.textContent(".unconfirmed"), /Milk/);
});

scenario("a false counterexample is turned back with the reason", async ({ features, learn }) => {
  const { run, page } = await learn("exploration", ...features);
  const isAfterFeathers = (card, done) =>
    !card.premise.includes("Eggs") &&
    !card.conclusion.includes("Feathers") &&
    done.some((each) => contentOf(each) === '[["Feathers"],["Eggs"],{}]');
  const { card } = await play(page, KNOWER, { until: isAfterFeathers });
  await page.keyboard.press("n");
  const choose = (feature, value) =>
    page.getByRole("radiogroup", { name: new RegExp(`^${feature}`) }).getByRole("radio", { name: value, exact: true });
  const refusal = async () => {
    await page.getByRole("button", { name: "Use this example" }).click();
    return page.getByRole("alert").textContent();
  };
  for (const name of card.premise) assert.ok(await choose(name, "Yes").isChecked());
  await choose(card.premise[0], "No").check();
  assert.match(await refusal(), /says nothing about this example/);
  await choose(card.premise[0], "Yes").check();
  await choose("Feathers", "Yes").check();
  await choose("Eggs", "No").check();
  for (const name of card.conclusion) await choose(name, "No").check();
  assert.match(await refusal(), /a rule that you confirmed: “If Feathers, then Eggs”/);
  await page.keyboard.press("Escape");
  await play(page, KNOWER);
  await assertLearned(run);
});

scenario("a reload, a second tab and a double click lose nothing and record nothing twice", async ({ features, learn, open }) => {
  const { run, page } = await learn("exploration", ...features);
  const first = await nextCard(page);
  await describe(page, { name: "penguin", values: { Feathers: "yes", Eggs: "yes" } });
  await page.reload();
  assert.deepEqual(await nextCard(page), first);
  assert.equal(await page.inputValue("#example-name"), "penguin");
  assert.equal(await page.locator("label.yes :checked").count(), 2);

  const other = await open(page.url());
  assert.deepEqual(await nextCard(other), first);
  await page.getByRole("button", { name: "Use this example" }).click();
  const isTrue = (card) => card.showing === "rule" && !KNOWER.exceptionTo(card.premise, card.conclusion);
  const middle = await play(other, KNOWER, { after: first, until: isTrue });
  await page.close();

  // The second click comes once the next question is up, as it does for a person.
  const box = await other.locator("button.yes").boundingBox();
  await other.mouse.click(box.x + 20, box.y + 20);
  const next = await nextCard(other, middle.card);
  await other.locator("button.yes").dispatchEvent("click", { detail: 2 });
  const rest = await play(other, KNOWER);
  assert.equal(rest.answered[0].id, next.id);
  await assertLearned(run, 2 + middle.answered.length + rest.answered.length);
});

scenario("an open tab finds a learner that was killed and resumed", async ({ place, features, learn }) => {
  const { run, page } = await learn("exploration", ...features);
  const first = await play(page, KNOWER, afterAnswers(3));
  await run.kill();
  await page.getByText("Querist is not running").waitFor();
  const store = (await page.textContent("#notice .command")).replace("querist resume ", "");
  await answer(page, first.card, KNOWER);
  await page.getByText("This tab holds your last answer").waitFor();

  const resumed = place.start("resume", store, "--json");
  assert.equal(await resumed.link(), page.url());
  const rest = await play(page, KNOWER, { after: first.card });
  const all = [...first.answered, first.card, ...rest.answered];
  assert.equal(new Set(all.map(contentOf)).size, all.length);
  await assertLearned(resumed, all.length);
});

scenario("finish later stops with the rules so far, and the same tab carries on", async ({ place, features, learn }) => {
  const { run, page } = await learn("exploration", ...features);
  const first = await play(page, KNOWER, afterAnswers(2));
  await page.keyboard.press("f");
  const stopped = await run.ended();
  assert.deepEqual([stopped.code, stopped.status], [3, "stopped"]);
  assert.equal(await page.textContent("#heading"), "Stopped for now");
  assert.equal(await page.textContent("#stage .command"), stopped.resume);

  const resumed = place.start("resume", "--json");
  await page.getByText("Question 3").waitFor();
  const rest = await play(page, KNOWER);
  await assertLearned(resumed, first.answered.length + rest.answered.length);
});

scenario("a served person survives a restart of either process", async ({ place, features, open }) => {
  const address = `unix:${place.folder}/person.sock`;
  const serve = () => place.start("serve", "human", "--listen", address, ...features);
  const learn = () => place.start("learn", "horn", "--oracle", address, "--json", "--answers", `${place.folder}/a.sqlite`);
  const server = serve();
  const page = await open(await server.link());
  await page.getByText("Waiting for the learner").waitFor();
  await server.printed("stdout", /unix:/);
  const learner = learn();
  const first = await play(page, KNOWER, afterAnswers(2));

  await learner.kill();
  await page.getByText("The learner has stopped").waitFor();
  await answer(page, first.card, KNOWER);
  await page.getByText("This tab holds your last answer").waitFor();
  const resumed = learn();
  const second = await play(page, KNOWER, { after: first.card, ...afterAnswers(2) });

  await server.kill();
  await page.getByText("Querist is not running").waitFor();
  assert.match(await page.textContent("#notice .command"), /^querist serve human --listen/);
  serve();
  await page.locator("#undo:enabled").waitFor();
  assert.equal(await historyOf(page).count(), 5);
  const rest = await play(page, KNOWER);
  assert.equal(rest.answered[0].id, second.card.id);
  await assertLearned(resumed, 5 + rest.answered.length);
});

scenario("a person takes equivalence while a program takes membership", async ({ place, features, open }) => {
  const program = place.write(
    "animal.sh",
    'has() { case " $all " in *" $1 "*) ;; *) return 1;; esac; }; all="$*"\n' +
      "has Feathers && ! has Eggs && exit 1\nhas Flies && has Eggs && ! has Feathers && exit 1\n" +
      "has Milk && has Feathers && exit 1\nexit 0\n",
  );
  const run = place.start("learn", "horn", "--equivalence=human", "--json", ...features, "--", "sh", program, "{}");
  const page = await open(await run.link());
  const { answered } = await play(page, KNOWER);
  const { queries } = await assertLearned(run);
  assert.ok(queries.total > answered.length);
  assert.equal(await page.textContent("#asked"), String(answered.length));
});

scenario("names stay text, and features keep the form in which they were written", async ({ place, learn }) => {
  const name = "<img src=x onerror=alert(1)>";
  const features = place.write("odd.features", `"${name}" # </p><b>bold\nSky: sunny, "<i>grey", rainy\nAge: 0..3\n`);
  const { page } = await learn("exploration", "--features", features, "--concept-name=<u>x</u>");
  const first = await nextCard(page);
  assert.deepEqual(await page.locator(".field .name").allTextContents(), [name, "Sky", "Age"]);
  await describe(page, { name: "<script>y</script>", values: { [name]: "yes", Sky: "<i>grey", Age: "2" } });
  await page.keyboard.press("Enter");
  const second = await nextCard(page, first);
  assert.deepEqual(second.conclusion, [name, "Sky is <i>grey", "Age is at least 2"]);
  assert.match(await historyOf(page).textContent(), /<script>y<\/script> \(.*, Sky is <i>grey, Age is 2\)/);
  assert.equal(await page.locator("main img, aside img, b, i, u, body script").count(), 0);
});

scenario("100 features fit a phone, with the answers in reach and every control named", async ({ place, learn }) => {
  const names = Array.from({ length: 100 }, (_, i) => `Feature${i}`);
  const features = place.write("wide.features", names.map((name) => `${name} # about ${name}\n`).join(""));
  const { page } = await learn("candidate-elimination", "--features", features);
  await page.setViewportSize(PHONE);
  const assertUsable = async (button) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
    const box = await page.getByRole("button", { name: button, exact: true }).boundingBox();
    assert.ok(box.y + box.height <= PHONE.height && box.height >= 44, JSON.stringify(box));
    const outline = await page.locator("body").ariaSnapshot();
    assert.doesNotMatch(outline, /- (button|radio|radiogroup|textbox|searchbox|img)( \[\w+\])?:?$/m);
  };
  await nextCard(page);
  await assertUsable("Use this example");
  await page.getByRole("searchbox").fill("feature42");
  await page.getByRole("radio", { name: "Yes" }).check();
  await page.getByRole("button", { name: "Use this example" }).click();
  assert.match(await page.getByRole("alert").textContent(), /“Feature0” has none yet/);
  await page.getByRole("button", { name: "Set the rest to no" }).click();
  await page.getByRole("button", { name: "Use this example" }).click();
  const { card } = await play(page, undefined, atFirst("case"));
  assert.equal(Object.keys(card.values).length, 100);
  await assertUsable("Yes");
  assert.equal(await page.evaluate(() => document.activeElement.id), "heading");
  await page.getByText("What the features mean").click();
  await page.locator("details").getByText("about Feature99").waitFor();
});

scenario("stray keys lose no form and answer no unread question, and an example can be edited", async ({ place, learn }) => {
  const { page } = await learn("exploration", "--features", place.write("n.features", "Legs: 0..8\nEggs\nFur\n"));
  const first = await nextCard(page);
  assert.match(await page.innerText(".field-tools"), /^Enter moves on/);
  for (const key of ["b", "Enter", "6", "Enter", "y", "d", "d", "f"]) await page.keyboard.press(key);
  assert.deepEqual(await nextCard(page), first);
  await page.keyboard.press("Enter");
  const second = await nextCard(page, first);

  await page.keyboard.press("n");
  await page.keyboard.type("cat");
  await page.keyboard.press("Escape");
  await page.keyboard.press("n");
  assert.equal(await page.inputValue("#example-name"), "cat");
  await page.keyboard.press("Escape");

  // The second key comes the moment that the next question is up.
  await page.evaluate(() => {
    const press = () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "y" }));
    const now = performance.now.bind(performance);
    const pressedAt = now();
    performance.now = () => Math.min(now(), pressedAt + 120);
    new MutationObserver((_, observer) => {
      observer.disconnect();
      press();
      performance.now = now;
    }).observe(document.getElementById("stage"), { attributeFilter: ["data-question"] });
    press();
  });
  await nextCard(page, second);
  assert.equal(await historyOf(page).count(), 2);

  await page.keyboard.press("u");
  await page.getByRole("button", { name: "Undo your last answer" }).and(page.locator(":enabled")).waitFor();
  await historyOf(page).nth(1).waitFor({ state: "detached" });
  await nextCard(page);
  await page.getByRole("button", { name: /^Edit: Your example/ }).click();
  await page.getByRole("spinbutton").fill("4");
  await page.getByRole("button", { name: "Use this example" }).click();
  await historyOf(page).getByText("b (Legs is 4, Eggs, perhaps Fur)").waitFor();
});
