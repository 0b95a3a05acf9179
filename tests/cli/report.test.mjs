// A report in a browser: it can be read, its box agrees with `querist check`, and its evidence
// with the store.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { DESKTOP, PHONE, launchBrowser } from "../support/browser.mjs";

const browser = await launchBrowser();
const folder = mkdtempSync(join(tmpdir(), "querist-report-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const write = (name, text) => writeFileSync(join(folder, name), text);

/** The output of a call that was not refused. */
function querist(...words) {
  const done = spawnSync(resolve(process.env.QUERIST ?? "build/querist"), words,
    { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ok(done.stdout || done.status === 0, done.stderr);
  return done.stdout;
}

/** Opens the report of a store, and fails the test if it loads anything or its script fails. */
async function openReport(t, store, viewport = DESKTOP) {
  querist("report", store);
  const url = pathToFileURL(join(folder, `${store}.html`)).href;
  const page = await browser.newPage({ viewport });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(data:|file:.*\.html)/.test(request.url()) || faults.push(request.url()));
  t.after(() => assert.deepEqual(faults, []));
  await page.goto(url);
  return page;
}

const answersOf = (store) => querist("answers", "list", store, "--json").trim().split("\n").map(JSON.parse);

/** Puts each case in the box, and holds its verdict, its rules and its basis against `check`. */
async function assertBoxAgrees(page, store, cases) {
  const names = Object.keys(cases[0]);
  write("cases.csv", [names, ...cases.map((each) => names.map((name) => each[name]))]
    .map((row) => row.map((cell) => `"${cell}"`).join(",")).join("\n"));
  const { rows } = JSON.parse(querist("check", store, "cases.csv", "--json", "--repairs", "1"));
  const shown = await page.evaluate((all) => all.map((values) => {
    document.querySelectorAll("#try label :is(input, select)").forEach((control, i) => {
      control[control.type === "checkbox" ? "checked" : "value"] = values[i];
      control.dispatchEvent(new Event("input", { bubbles: true }));
    });
    const [, word, basis] = document.querySelector("#verdict p").textContent.match(/(\w+) This \w+ (\w+)/);
    return [word === "valid", basis, document.querySelectorAll("#verdict li").length];
  }), cases.map((each) => names.map((name) => each[name])));
  assert.deepEqual(shown, rows.map((row) => [row.valid, row.basis, row.broken.length]));
  assert.equal(new Set(rows.map((row) => row.valid)).size, 2);
}

/** Cases that take each value from another of the answered ones. */
function mixturesOf(cases) {
  return cases.map((_, i) => Object.fromEntries(Object.keys(cases[0]).map(
    (name, k) => [name, cases[(i * (2 * k + 3) + k * k) % cases.length][name]])));
}

const evidenceOf = (page) => page.locator("article .run:has(.yes, .no)").evaluateAll((lines) =>
  lines.map((line) => ({
    label: line.querySelector(".yes, .no").className,
    ids: [...line.querySelectorAll("a")].map((link) => Number(link.hash.replace("#answer-", ""))),
    text: line.lastElementChild.textContent,
    code: line.querySelector("code").textContent,
  })));

test("the report on gcc has true commands, a box that works, and few pages", async (t) => {
  const source = resolve("examples/gcc/main.c");
  querist("learn", "constraints", "--features", resolve("examples/gcc/options.features"), "--omit", "default",
    "--answers", "gcc", "--strength", "2", "--", "gcc", "-S", "-o", "/dev/null", source, "{}", "-m{m}", "-std={std}", "-O{O}",
    "-mcmodel={cmodel}");
  const page = await openReport(t, "gcc");
  const answers = answersOf("gcc");
  const lines = await evidenceOf(page);
  assert.ok(lines.length > 30);
  const text = await page.locator("main").textContent();
  assert.match(text, /\d+ more reasons/);
  for (const { label, ids, code } of lines) {
    const { example, retracted } = answers[ids[0] - 1];
    const { m, std, O, cmodel, ...flags } = example.instance;
    const words = [...Object.keys(flags).filter((flag) => flags[flag]), `-m${m}`, `-std=${std}`, `-O${O}`,
      `-mcmodel=${cmodel}`].filter((word) => !word.endsWith("default"));
    assert.deepEqual([label, code, false], [example.label, `gcc -S -o /dev/null ${source} ${words.join(" ")}`.trim(),
      Boolean(retracted)]);
  }
  const cases = answers.map((answer) => answer.example.instance);
  await assertBoxAgrees(page, "gcc", [...cases.slice(0, 60), ...mixturesOf(cases).slice(0, 60)]);

  await page.reload();
  assert.equal(await page.locator("#verdict .yes").count(), 1);
  for (const flag of ["-fsanitize=thread", "-fsanitize=leak"]) await page.getByLabel(flag, { exact: true }).check();
  await page.locator("#verdict a", { hasText: "-fsanitize=thread does not go with -fsanitize=leak" }).click();
  assert.match(await page.locator("article:target h3").textContent(), /-fsanitize=leak/);
  const pages = (await page.pdf({ format: "A4", margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" } }))
    .toString("latin1").match(/\/Type \/Page\b/g);
  assert.ok(pages.length <= 10, `${pages.length} pages`);
  assert.equal(await page.locator("#answer-1").isVisible(), false);
  await page.locator('.run a[href^="#answer-"]').first().click();
  assert.equal(await page.locator("#answer-1").isVisible(), true);
});

test("the box does arithmetic as check does, and a change is told truly", async (t) => {
  write("t.constraints", `a\nb\n"<b>c</script>"\nlo: -9..9\nhi: default, -9..9\nblock: 16, 24, 64
big: 1..1000000000000000000\nFrom: Oslo, Rome\nTo: Rome, Oslo, Bern
a -> b\n"<b>c</script>" -> lo <= hi\nb -> lo % hi != 2\na -> block is a power of 2\nalways: From != To
block = 64 -> big * big <= big * 9007199254740993\n`);
  querist("learn", "constraints", "--membership", "t.constraints", "--background", "t.constraints",
    "--answers", "given", "--max-questions", "5");
  const values = { "a": [true, false, false], "b": [true, true, false], "<b>c</script>": [true, false],
    "lo": [-7, 2, 5, -1], "hi": ["default", 0, 3, -3, 9], "block": [16, 24, 64],
    "big": ["9007199254740993", "9007199254740994", "1"], "From": ["Oslo", "Rome"], "To": ["Bern", "Oslo", "Bern"] };
  let seed = 1;
  const draw = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const page = await openReport(t, "given");
  await assertBoxAgrees(page, "given", Array.from({ length: 300 }, () =>
    Object.fromEntries(Object.entries(values).map(([name, list]) => [name, draw(list)]))));
  await page.getByLabel(/^lo/).fill("12");
  assert.equal(await page.locator("#verdict").textContent(), "lo must be -9 to 9.");

  write("u.constraints", "a\nb\nc\nd\ne\nN: 0..9\na -> b\na | c\nnever: b & c\nd & e -> N >= 4\n");
  querist("learn", "constraints", "--membership", "u.constraints", "--answers", "asked");
  const answers = answersOf("asked");
  const changes = (await evidenceOf(await openReport(t, "asked"))).filter(({ ids }) => ids.length === 2);
  assert.ok(changes.some(({ text }) => / with .* without /.test(text)));
  for (const { label, ids: [own, other], text } of changes) {
    const [, held = "", off = ""] = text.match(/but (?:with (.*?))?(?: and )?(?:without (.*))?$/);
    const told = { ...answers[other - 1].example.instance };
    for (const [name, value] of held.split(", ").filter(Boolean).map((part) => part.split(" = ")))
      told[name] = value === undefined || Number(value);
    for (const name of off.split(", ").filter(Boolean)) told[name] = false;
    assert.deepEqual([label, told], [answers[own - 1].example.label, answers[own - 1].example.instance]);
  }
});

test("a large version space stays legible, and a condition has room", async (t) => {
  write("t.features", "Age: 0..120\nWet\n");
  write("t.csv", "Age,Wet,ok\n0,1,yes\n30,1,yes\n80,1,no\n90,1,no\n5,0,no\n");
  querist("learn", "candidate-elimination", "--examples", "t.csv", "--label", "ok",
    "--features", "t.features", "--answers", "s");
  for (const viewport of [DESKTOP, PHONE]) {
    const page = await openReport(t, "s", viewport);
    const widthOf = async (selector) => (await page.locator(selector).first().boundingBox()).width;
    const natural = await page.locator("img").evaluate((image) => image.naturalWidth);
    assert.ok((await widthOf("img")) >= 0.74 * natural);
    assert.ok((await widthOf("article")) > 300);
    assert.ok((await page.locator("html").evaluate((root) => root.scrollWidth)) <= viewport.width);
    const more = page.locator("details a").first();
    assert.equal(await more.isVisible(), false);
    await page.locator("summary").first().click();
    assert.equal(await more.isVisible(), true);
  }
});
