// Runs Querist with a person as its oracle, and plays that person from a hidden target. The player
// knows only what the page shows, and answers by keyboard.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** A key for each of more features than this would take the player too long. */
const MOST_TYPED = 16;
const PROGRAM = resolve(process.env.QUERIST ?? "build/querist");

/** A scratch folder, with the processes that were started in it. */
export class Workplace {
  folder = mkdtempSync(join(tmpdir(), "querist-person-"));
  #started = [];

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  start(...args) {
    const env = { ...process.env, XDG_STATE_HOME: this.folder, DISPLAY: "", WAYLAND_DISPLAY: "" };
    const child = spawn(PROGRAM, args, { env, stdio: ["ignore", "pipe", "pipe"] });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
    }
    const closed = once(child, "close");
    const run = {
      output,
      /** Waits until `stream` has a match for `pattern`. */
      async printed(stream, pattern) {
        while (!pattern.test(output[stream])) {
          const isOver = await Promise.race([once(child[stream], "data").then(() => false), closed]);
          if (isOver && !pattern.test(output[stream])) throw new Error(`it ended: ${output.stderr}`);
        }
        return output[stream].match(pattern)[0];
      },
      link: () => run.printed("stderr", /http:\/\/127\.0\.0\.1:\d+\/\w+\//),
      /** The exit code, with the result where --json printed one. */
      async ended() {
        const [code] = await closed;
        return { code, ...(output.stdout.startsWith("{") && JSON.parse(output.stdout)) };
      },
      async kill(signal = "SIGKILL") {
        child.kill(signal);
        await closed;
      },
    };
    this.#started.push(run);
    return run;
  }

  async close() {
    await Promise.all(this.#started.map((run) => run.kill()));
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Knows rules over Boolean features, each as {if, then, impossible}. */
export function knowerOfRules(rules) {
  const close = (names) => {
    const set = new Set(names);
    for (let size = -1; size !== set.size; ) {
      size = set.size;
      for (const rule of rules.filter((each) => each.if.every((name) => set.has(name)))) {
        if (rule.impossible) return null;
        for (const name of rule.then) set.add(name);
      }
    }
    return set;
  };
  const knower = {
    accepts(values) {
      const names = Object.keys(values).filter((name) => values[name] === "yes");
      return close(names)?.size === names.length;
    },
    exceptionTo(premise, conclusion) {
      const least = close(premise);
      if (!least || (conclusion.length > 0 && conclusion.every((name) => least.has(name)))) return null;
      return { name: "", values: Object.fromEntries([...least].map((name) => [name, "yes"])) };
    },
    implies: (others) => others.every((rule) => !knower.exceptionTo(rule.if, rule.then)),
  };
  return knower;
}

export const upTo = (least, greatest) => Array.from({ length: greatest - least + 1 }, (_, i) => least + i);

/** The values of "3 to 9", of "car, van and truck", or of "car". */
function valuesOf(text) {
  return text.split(/, | and /).flatMap((part) => (part.includes(" to ") ? upTo(...part.split(" to ").map(Number)).map(String) : part));
}

const COMPARISONS = {
  "is at most": (a, b) => a <= b,
  "is at least": (a, b) => a >= b,
  "is less than": (a, b) => a < b,
  equals: (a, b) => a === b,
  "differs from": (a, b) => a !== b,
};

/** The number that "Guests", "17" or "2 * Guests + 1" comes to in a case. */
function amount(values, text) {
  const product = (term) => term.split(" * ").reduce((all, factor) => all * Number(values[factor] ?? factor), 1);
  return text.split(" + ").reduce((sum, term) => sum + product(term), 0);
}

/** Whether a case, as {name: value}, meets a phrase of the page such as "Age is at most 17". */
function meets(values, phrase) {
  const [, left, verb, right] = phrase.match(/^(.+?) (is at most|is at least|is less than|equals|differs from) (.+)$/) ?? [];
  if (left) return COMPARISONS[verb](amount(values, left), amount(values, right));
  const [, name, rest] = phrase.match(/^(.+?) is (.+)$/) ?? [];
  if (!name) return phrase.startsWith("not ") ? values[phrase.slice(4)] === "no" : values[phrase] === "yes";
  return rest.split(/, | or /).some((part) => valuesOf(part.replace("from ", "")).includes(values[name]));
}

/**
 * Knows which cases are allowed. `features` lists the values of each feature by its name, and each
 * of `rules` is a list of phrases that never hold together.
 */
export function knowerOfCases(features, rules) {
  const names = Object.keys(features);
  const featuresIn = (phrase) => names.filter((name) => phrase.split(" ").includes(name));
  /** Tries the features in `order`, and gives up on a branch as soon as its values fail a test. */
  const search = (order, tests, values = {}) => {
    const name = order.find((each) => !(each in values));
    if (tests.some(({ needs, fails }) => needs.every((each) => each in values) && fails(values))) return undefined;
    if (!name) return values;
    for (const value of features[name]) {
      const found = search(order, tests, { ...values, [name]: String(value) });
      if (found) return found;
    }
    return undefined;
  };
  const forbidding = (phrases) => ({ needs: phrases.flatMap(featuresIn), fails: (values) => phrases.every((each) => meets(values, each)) });
  const own = rules.map(forbidding);
  const choicesOf = (shown) =>
    Object.entries(shown).reduce(
      (all, [name, text]) => all.flatMap((some) => valuesOf(text.replace("each of ", "")).map((value) => ({ ...some, [name]: value }))),
      [{}],
    );
  return {
    accepts: (shown) => choicesOf(shown).every((values) => search(names, own, values)),
    exceptionTo(premise, conclusion) {
      const wanted = premise.map((phrase) => ({ needs: featuresIn(phrase), fails: (values) => !meets(values, phrase) }));
      const tests = [...wanted, ...conclusion.map((phrase) => forbidding([phrase]))];
      const values = search([...tests.flatMap(({ needs }) => needs), ...names], [...own, ...tests]);
      return values && { name: "", values };
    },
  };
}

export function areEquivalent(a, b) {
  return knowerOfRules(a).implies(b) && knowerOfRules(b).implies(a);
}

export const BICYCLE_KNOWER = {
  accepts: ({ Wheels, Power }) => Wheels === "2" && Power === "pedals",
  exceptionTo: () => ({
    name: "my bike",
    values: { Wheels: "2", Power: "pedals", Size: "large", Colour: "red", Bell: "yes" },
  }),
};

/** Waits for a card other than the question `after` that takes input, and reads it. */
export async function nextCard(page, after) {
  const read = (previous) => {
    const stage = document.getElementById("stage");
    const { showing, question } = stage.dataset;
    const isQuestion = ["case", "rule", "example", "combination", "constraint", "range"].includes(showing);
    if (!showing || showing === "waiting" || stage.getAttribute("aria-busy") === "true") return null;
    if (isQuestion && question === previous) return null;
    const texts = (selector, root = stage) => [...root.querySelectorAll(selector)].map((e) => e.textContent);
    return {
      showing,
      isQuestion,
      eyebrow: texts(".eyebrow").join(),
      id: isQuestion ? question : undefined,
      premise: texts(".premise .name"),
      conclusion: texts(".conclusion .name"),
      values: Object.fromEntries([...stage.querySelectorAll(".value")].map((row) => texts(".name, .label", row))),
    };
  };
  return (await page.waitForFunction(read, after?.id, { polling: 15 })).jsonValue();
}

/** Fills in the open editor; a Boolean feature that `values` leaves out is no. */
export async function describe(page, { name, values }) {
  if (name) await page.keyboard.insertText(name);
  const open = await page.$$eval(".field:not(:has(.tag))", (rows) =>
    rows.map((row) => [row.querySelector(".name").textContent, row.querySelector("label.yes") !== null]),
  );
  if (open.length > MOST_TYPED && open.every(([, isBoolean]) => isBoolean)) {
    return page.evaluate((given) => {
      for (const row of document.querySelectorAll(".field:not(:has(.tag))")) {
        row.querySelector(`.${given[row.querySelector(".name").textContent] ?? "no"} input`).click();
      }
      document.querySelector("[type=submit]").focus();
    }, values);
  }
  await page.keyboard.press("Enter");
  for (const [feature, isBoolean] of open) {
    if (isBoolean) {
      await page.keyboard.press(values[feature] === "yes" ? "y" : "n");
      continue;
    }
    const group = page.getByRole("radiogroup", { name: feature });
    if (await group.count()) await group.getByRole("radio", { name: values[feature] }).check();
    else await page.keyboard.type(values[feature]);
    await page.keyboard.press("Tab");
  }
}

/** After a key the page waits for a reader, so long dialogues go `byMouse`. */
export async function answer(page, card, knower, byMouse = false) {
  const say = (isYes) =>
    byMouse ? page.$eval(`button.${isYes ? "yes" : "no"}`, (button) => button.click()) : page.keyboard.press(isYes ? "y" : "n");
  if (["case", "combination", "range"].includes(card.showing)) return say(knower.accepts(card.values));
  const exception = knower.exceptionTo(card.premise, card.conclusion);
  if (!exception || card.showing === "constraint") return say(!exception);
  if (card.showing === "rule") await page.keyboard.press("n");
  await describe(page, exception);
  return page.keyboard.press("Enter");
}

/**
 * Answers truly until a card is no question, or `until(card, answered)` says so. Returns that card
 * and those that were answered.
 */
export async function play(page, knower, { after, until = () => false, byMouse = false } = {}) {
  const answered = [];
  for (;;) {
    const card = await nextCard(page, answered.at(-1) ?? after);
    if (!card.isQuestion || (await until(card, answered))) return { card, answered };
    await answer(page, card, knower, byMouse);
    answered.push(card);
  }
}
