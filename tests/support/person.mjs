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

/** Whether a case, as {name: value}, meets a phrase of the page such as "Age is at most 17". */
function meets(values, phrase) {
  const [, name, rest] = phrase.match(/^(.+?) is (.+)$/) ?? [];
  if (!name) return phrase.startsWith("not ") ? values[phrase.slice(4)] === "no" : values[phrase] === "yes";
  const [, side, limit] = rest.match(/^at (least|most) (.+)$/) ?? [];
  if (!side) return rest.split(/, | or /).includes(values[name]);
  return side === "least" ? Number(values[name]) >= Number(limit) : Number(values[name]) <= Number(limit);
}

/** Knows which cases are allowed, where `features` lists the values of each feature by its name. */
export function knowerOfCases(features, isAllowed) {
  const cases = Object.entries(features)
    .reduce((all, [name, values]) => all.flatMap((some) => values.map((value) => ({ ...some, [name]: String(value) }))), [{}])
    .filter(isAllowed);
  return {
    accepts: (values) => cases.some((each) => Object.keys(values).every((name) => each[name] === values[name])),
    exceptionTo(premise, conclusion, isChoice) {
      const enough = isChoice || conclusion.length === 0 ? "some" : "every";
      const values = cases.find(
        (each) => premise.every((phrase) => meets(each, phrase)) && !conclusion[enough]((phrase) => meets(each, phrase)),
      );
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
    const isQuestion = ["case", "rule", "example", "combination", "constraint"].includes(showing);
    if (!showing || showing === "waiting" || stage.getAttribute("aria-busy") === "true") return null;
    if (isQuestion && question === previous) return null;
    const texts = (selector, root = stage) => [...root.querySelectorAll(selector)].map((e) => e.textContent);
    return {
      showing,
      isQuestion,
      id: isQuestion ? question : undefined,
      premise: texts(".premise .name"),
      conclusion: texts(".conclusion .name"),
      isChoice: texts(".conclusion .joint").includes("or "),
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

export async function answer(page, card, knower) {
  if (["case", "combination"].includes(card.showing)) return page.keyboard.press(knower.accepts(card.values) ? "y" : "n");
  const exception = knower.exceptionTo(card.premise, card.conclusion, card.isChoice);
  if (!exception || card.showing === "constraint") return page.keyboard.press(exception ? "n" : "y");
  if (card.showing === "rule") await page.keyboard.press("n");
  await describe(page, exception);
  return page.keyboard.press("Enter");
}

/**
 * Answers truly until a card is no question, or `until(card, answered)` says so. Returns that card
 * and those that were answered.
 */
export async function play(page, knower, { after, until = () => false } = {}) {
  const answered = [];
  for (;;) {
    const card = await nextCard(page, answered.at(-1) ?? after);
    if (!card.isQuestion || (await until(card, answered))) return { card, answered };
    await answer(page, card, knower);
    answered.push(card);
  }
}
