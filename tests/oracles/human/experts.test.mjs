// Experts with everyday rules, and with a table, in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PHONE } from "../../support/browser.mjs";
import { knowerOfCases, nextCard, play, upTo } from "../../support/person.mjs";
import { scenario } from "../../support/scenario.mjs";

const YES_NO = ["yes", "no"];
const EXPERTS = {
  rental: {
    most: 85,
    knower: knowerOfCases(
      { Vehicle: ["car", "van", "truck"], Trailer: YES_NO, Abroad: YES_NO, Insurance: ["none", "basic", "full"], Years: upTo(0, 10), Passengers: upTo(0, 4) },
      [
        ["Vehicle is truck", "Years is at most 4"],
        ["Trailer", "Years is at most 1"],
        ["Abroad", "Insurance is none or basic"],
        ["Trailer", "Abroad"],
        ["Vehicle is truck", "Passengers is at least 3"],
        ["Vehicle is car", "Trailer"],
      ],
    ),
    rules: [
      "If Abroad, then Insurance is full",
      "If Trailer, then Years is at least 2",
      "If Vehicle is truck, then Passengers is at most 2",
      "If Vehicle is truck, then Years is at least 5",
      "Never Trailer and Abroad together",
      "Never Vehicle is car and Trailer together",
    ],
  },
  hotel: {
    most: 130,
    knower: knowerOfCases(
      { Room: ["single", "double", "suite"], Guests: upTo(1, 6), Children: upTo(0, 4), Deposit: YES_NO, Card: YES_NO, Pet: YES_NO, Board: ["none", "breakfast", "full"], Floor: upTo(0, 12), Nights: upTo(1, 30) },
      [
        ["Room is single", "Guests is at least 2"],
        ["Room is double", "Guests is at least 5"],
        ["Room is suite", "Floor is at most 2"],
        ["Room is suite", "not Deposit", "not Card"],
        ["Pet", "Board is full", "Room is double"],
        ["Pet", "Floor is from 5 to 7"],
        ["Nights is at least 15", "not Deposit"],
        ["Guests is less than Children"],
      ],
    ),
    rules: [
      "Always Children is at most Guests",
      "If Guests is at least 5, then Room is suite",
      "If Nights is at least 15, then Deposit",
      "If Room is single, then Guests is 1",
      "If Room is suite, then Deposit or Card",
      "If Room is suite, then Floor is at least 3",
      "Never Floor is from 5 to 7 and Pet together",
      "Never Room is double, Board is full and Pet together",
    ],
  },
  party: {
    most: 100,
    knower: knowerOfCases(
      { Hall: ["small", "large"], Guests: upTo(1, 20), Children: upTo(0, 20), Band: YES_NO, Dinner: YES_NO, Hour: upTo(10, 22) },
      [
        ["Guests is less than Children"],
        ["Hall is small", "Guests is at least 13"],
        ["Band", "Hour is from 13 to 14"],
        ["Dinner", "Hour is at most 16"],
      ],
    ),
    rules: [
      "Always Children is at most Guests",
      "If Dinner, then Hour is at least 17",
      "If Hall is small, then Guests is at most 12",
      "Never Hour is from 13 to 14 and Band together",
    ],
  },
};

const fieldNamed = (name) => `--features=examples/experts/${name}.constraints`;
const confirmedOn = (page) => page.locator(".confirmed li p").allTextContents();

async function downloaded(page, title) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`text=${title}`)]);
  return readFileSync(await download.path(), "utf8");
}

const BY_MOUSE = { byMouse: true };

for (const [name, { most, knower, rules }] of Object.entries(EXPERTS)) {
  scenario(`the ${name} takes at most ${most} prompts, and ends on a review of its rules`, async ({ learn }) => {
    const { run, page } = await learn("constraints", fieldNamed(name));
    await page.setViewportSize(PHONE);
    await page.getByText(/about \d+ questions left/).waitFor();
    const { card, answered } = await play(page, knower, BY_MOUSE);
    assert.equal(card.showing, "review");
    assert.ok(answered.length + 1 <= most, `${answered.length} prompts`);
    assert.deepEqual((await confirmedOn(page)).sort(), rules);
    const [first, actions] = await Promise.all([".confirmed li", ".actions"].map((each) => page.locator(each).first().boundingBox()));
    assert.ok(first.y + first.height <= actions.y);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);

    const lines = (await downloaded(page, "for a spreadsheet")).trim().split("\n").slice(1);
    assert.equal(lines.filter((line) => /^\d+,"?[\w ,()]+\??"?,(yes|no),,/.test(line)).length, answered.length);
    await page.keyboard.press("k");
    const { queries } = await run.ended();
    assert.equal(queries.total, answered.length);
    assert.equal(queries.checks, answered.filter(({ eyebrow }) => eyebrow.endsWith("a check")).length);
  });
}

scenario("a slip comes back as one card, which settles it", async ({ learn }) => {
  const { knower, rules } = EXPERTS.party;
  const { page } = await learn("constraints", fieldNamed("party"));
  const isAllowedPoint = ({ showing, values }) => showing === "combination" && knower.accepts(values);
  const { card } = await play(page, knower, { ...BY_MOUSE, until: isAllowedPoint });
  await page.keyboard.press("n");
  const clash = (await play(page, knower, { ...BY_MOUSE, after: card })).card;
  assert.equal(clash.showing, "clash");
  assert.ok(knower.exceptionTo(clash.premise, clash.conclusion));
  await page.getByRole("button", { name: "No, not always" }).click();
  await page.locator(".side").first().waitFor({ state: "detached" });
  await play(page, knower, BY_MOUSE);
  assert.deepEqual((await confirmedOn(page)).sort(), rules);
});

scenario("the form for a rule stores what its preview says, once, and outlasts a reload", async ({ learn }) => {
  const { page } = await learn("constraints", fieldNamed("rental"));
  const tick = (feature, name) => page.getByRole("group", { name: feature }).getByRole("checkbox", { name });
  const add = () => page.getByRole("button", { name: "Add this rule" }).click();
  await nextCard(page);
  await page.keyboard.press("s");
  await tick("Abroad", "Yes").check();
  await page.getByRole("textbox", { name: "Years to" }).fill("0-4");
  await add();
  await page.getByRole("alert").getByText('"0-4" is not a value of Years').waitFor();
  await page.getByRole("textbox", { name: "Years to" }).fill("");
  await tick("Trailer", "Yes").check();
  await tick("Trailer", "No").check();
  await add();
  await page.getByRole("alert").getByText("For Trailer you picked every value").waitFor();
  await tick("Trailer", "Yes").uncheck();
  await page.reload();
  await page.locator(".reading").getByText("If Abroad, then Trailer").waitFor();
  await add();
  await page.locator("form").waitFor({ state: "detached" });
  assert.equal((await nextCard(page)).eyebrow, "Question 1 · a check");
  assert.deepEqual(await confirmedOn(page), ["If Abroad, then Trailer"]);
  await page.getByRole("button", { name: "Undo the rule you stated" }).click();
  await page.locator(".confirmed").waitFor({ state: "detached" });

  // The second time the same question comes back, and the store has the rule already.
  for (const count of [1, 1]) {
    await nextCard(page);
    await page.keyboard.press("s");
    await page.getByLabel("First feature").selectOption("Passengers");
    await page.getByLabel("Second feature").selectOption("Years");
    await page.getByLabel("Added to the second").fill("1");
    await page.locator(".reading").getByText("Always Passengers is at most Years + 1").waitFor();
    await add();
    await page.locator("form").waitFor({ state: "detached" });
    await nextCard(page);
    assert.deepEqual(await confirmedOn(page), ["Always Passengers is at most Years + 1"]);
    assert.equal(await page.locator("#history .answer").count(), count);
  }
});

scenario("a review takes a rule back, takes a missing one, and looks further", async ({ place, learn }) => {
  const features = Object.fromEntries([..."ABCDEFG"].map((name) => [name, YES_NO]));
  const { page } = await learn("constraints", "--features", place.write("l.features", "A\nB\nC\nD\nE\nF\nG\n"));
  const leave = async (name) => {
    await page.getByRole("button", { name }).click();
    await page.getByText("Are these your rules?").waitFor({ state: "detached" });
  };
  await play(page, knowerOfCases(features, [["A", "B"]]), BY_MOUSE);
  await leave("Not right: Never A and B together");
  await play(page, knowerOfCases(features, []), BY_MOUSE);
  assert.match(await page.textContent("#gist"), /^No rule was found/);
  await leave("Look further");
  assert.equal((await play(page, knowerOfCases(features, []), BY_MOUSE)).answered.length, 10);
  await leave("A rule is missing");
  assert.equal(await page.textContent("#heading"), "State a rule that you know");
});

scenario("a table with an “or” is labelled rightly, corrected, and given back as it was", async ({ learn }) => {
  const { page } = await learn("candidate-elimination", "--pool=examples/experts/gifts.csv", "--concept-name=a gift");
  const knower = { accepts: ({ Colour, Size }) => Colour === "red" || Size === "large" };
  const first = await nextCard(page);
  await page.getByLabel("Pick it from your table").selectOption("Amber plate");
  await page.getByRole("button", { name: "Use this example" }).click();
  await nextCard(page, first);
  assert.match(await page.textContent("#heading"), /^Is “\w+ \w+” a gift\?$/);
  const { answered } = await play(page, knower, BY_MOUSE);
  assert.equal(await page.textContent("#heading"), "Are these labels right?");
  const original = readFileSync("examples/experts/gifts.csv", "utf8").trim().split(/\r?\n/);
  const table = await downloaded(page, "Labelled table");
  assert.deepEqual(
    table.trim().split("\n").map((line) => line.replace(/,[\w ]+$/, "")),
    original.map((line, i) => `${line},${i === 0 ? "label" : /,(red|large),/.test(line) ? "yes" : "no"}`),
  );
  assert.equal(table.match(/,answered$/gm).length, answered.length + 1);

  const name = await page.textContent(".inferred-no .name");
  await page.getByRole("button", { name: `Change to yes: ${name}` }).click();
  await page.locator("#history").getByText(name).waitFor();
  await play(page, knower, BY_MOUSE);
  assert.match(await downloaded(page, "Labelled table"), new RegExp(`^${name},.*,yes,answered$`, "m"));
});
