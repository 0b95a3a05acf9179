// What stands beside the question: what has been learned so far, and the earlier answers.

import { chart, sizeText } from "./chart.js";
import { arrange, button, byId, fill, h, replace } from "./dom.js";

/** @import {Child} from "./dom.js" */
/** @import {Actions, Concept, Label, PastAnswer, Progress, Rule} from "./state.js" */

/** Longer lists are cut until the person asks for the rest, so that a question is never late. */
const MOST_ROWS = 25;
const MOST_LETTERS = 110;
const LABELS = { yes: "Yes", no: "No", unknown: "Don’t know" };
const STANDINGS = { confirmed: "Confirmed", known: "Known otherwise", unconfirmed: "Not confirmed" };
/** @type {Set<string>} */
const unfolded = new Set();

/** @type {Map<string, {list: HTMLElement, rows: Map<string, HTMLElement>}>} */
const lists = new Map();

/**
 * The list called `name`, brought up to date. Rows that stay are left in place, which saves the
 * browser most of its work.
 * @template T
 * @param {string} name
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} row
 */
export function foldedList(name, items, row, most = MOST_ROWS) {
  const { list, rows: before } = lists.get(name) ?? { list: h("ul", { class: `rows ${name}` }), rows: new Map() };
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  for (const item of items.slice(0, unfolded.has(name) ? items.length : most)) {
    const key = JSON.stringify(item);
    rows.set(key, before.get(key) ?? row(item));
  }
  lists.set(name, { list, rows });
  const more = button(`Show all ${items.length}`, { style: "link" }, () => {
    unfolded.add(name);
    const first = /** @type {HTMLElement} */ (foldedList(name, items, row, most).children[most]);
    first.tabIndex = -1;
    first.focus();
  });
  return arrange(list, [...rows.values(), !unfolded.has(name) && items.length > most && h("li", {}, more)]);
}

/** "A, B and C". @param {string[]} texts */
function joined(texts, last = " and ") {
  const joint = (/** @type {number} */ i) => i > 0 && (i === texts.length - 1 ? last : ", ");
  return texts.flatMap((text, i) => [joint(i), h("bdi", { class: "name" }, text)]);
}

/** @param {Rule} rule @returns {Child[]} */
function ruleWords({ premise, conclusion, isChoice }) {
  const then = joined(conclusion, isChoice ? " or " : " and ");
  if (conclusion.length === 0) return ["Never ", ...joined(premise), premise.length > 1 && " together"];
  return premise.length === 0 ? ["Always ", ...then] : ["If ", ...joined(premise), ", then ", ...then];
}

/**
 * The rules under the headings of their standing.
 * @param {Rule[]} rules
 * @param {"final" | "interim"} place
 * @param {(rule: Rule) => Child} [beside]
 */
export function ruleGroups(rules, place, beside = () => false) {
  /** @param {Rule} rule */
  const row = (rule) => h("li", {}, h("p", {}, ...ruleWords(rule)), beside(rule));
  return Object.entries(STANDINGS).flatMap(([standing, title]) => {
    const members = rules.filter((rule) => rule.standing === standing);
    if (members.length === 0) return [];
    return [
      h("h3", {}, title, " ", h("span", { class: "count" }, String(members.length))),
      place === "final" ? h("ul", { class: `rows ${standing}` }, ...members.map(row)) : foldedList(standing, members, row),
    ];
  });
}

/** @param {Rule[]} rules @param {string} [blindSpot] */
function rulesPanel(rules, blindSpot) {
  return [
    h("h2", { id: "findings-heading" }, "Rules so far"),
    rules.length === 0 && h("p", { class: "muted" }, "None yet. They appear here as you answer."),
    ...ruleGroups(rules, "interim"),
    blindSpot && h("p", { class: "muted remark" }, blindSpot),
  ];
}

/** @param {Concept} concept @param {boolean} isFinal */
function conceptPanel({ specific, general, hasMore, sizes, isEstimate, remark }, isFinal) {
  const known = sizes.filter(Boolean);
  const size = known.at(-1);
  const isFound = size === "1" && specific !== null && !remark;
  /** @param {string} text */
  const row = (text) => h("li", {}, h("bdi", { class: "name" }, text));
  const boundaries = [
    h("h3", {}, "The narrowest that fits (S)"),
    specific === null
      ? h("p", { class: "muted" }, "Nothing yet: it takes one yes.")
      : h("ul", { class: "rows specific" }, row(specific)),
    general.length > 0 && h("h3", {}, "The widest that fit (G)"),
    h("ul", { class: "rows general" }, ...general.map(row), hasMore && h("li", {}, "and more")),
  ];
  return [
    h("h2", { id: "findings-heading" }, isFinal ? "The concept" : "The concept so far"),
    isFound && h("p", { class: "found" }, h("bdi", {}, specific)),
    size &&
      h(
        "p",
        { class: "size" },
        isEstimate && "about ",
        h("strong", {}, sizeText(size)),
        size === "1" ? " concept fits your answers" : " concepts fit your answers",
      ),
    size && size !== "0" && chart(known),
    remark && h("p", { class: "muted remark" }, remark),
    ...(isFound || remark ? [] : boundaries),
  ];
}

/** A paragraph that is cut short until the person asks for the rest. @param {string} text @param {string} [style] */
function clipped(text, style) {
  const paragraph = h("p", { class: style });
  const more = button("more", { style: "link inline" }, () => replace(paragraph, text));
  const start = text.slice(0, text.lastIndexOf(" ", MOST_LETTERS) + 1);
  return fill(paragraph, {}, start && text.length > MOST_LETTERS + 20 ? [start, "… ", more] : [text]);
}

/** @param {Label} label */
export function labelChip(label) {
  return h("span", { class: `label ${label}` }, LABELS[label]);
}

/**
 * An earlier answer, with the buttons that change it where there are `actions`.
 * @param {PastAnswer} answer
 * @param {Actions} [actions]
 */
export function answerRow(answer, actions) {
  /** @param {string} text @param {Label} [label] */
  const change = (text, label) =>
    button(text, { style: "link", label: `${text}: ${answer.question}` }, () =>
      actions?.wish({ kind: label ? "change" : "retract", answerId: answer.id, label }),
    );
  const others = /** @type {Label[]} */ (["yes", "no"]).filter((label) => label !== answer.label);
  return h(
    "li",
    { class: "answer" },
    labelChip(answer.label),
    h(
      "div",
      {},
      answer.giver && h("p", { class: "giver" }, h("bdi", {}, answer.giver)),
      clipped(answer.question),
      answer.example && clipped(`Because of ${answer.example}`, "muted"),
      actions &&
        h(
          "p",
          { class: "changes" },
          ...(answer.isCase ? others.map((label) => change(`Change to ${label}`, label)) : []),
          answer.hasExample &&
            button("Edit", { style: "link", label: `Edit: ${answer.question}` }, () => actions.edit(answer.id)),
          change("Take back"),
        ),
    ),
  );
}

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Leaves a panel alone, with its focus and its scrolling, unless what it shows has changed.
 * @param {string} id
 * @param {unknown} shown
 * @param {() => (Element | false | "" | undefined)[]} draw
 */
function redraw(id, shown, draw) {
  const key = JSON.stringify(shown);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  arrange(byId(id), draw());
}

/** @param {Progress} progress @param {Actions} actions */
export function showPanels({ rules, blindSpot, concept, history, stage, ending }, actions) {
  const isFinal = ending !== undefined && ending.status !== "stopped";
  byId("findings").classList.toggle("final", isFinal);
  // The card of an ending has the rules itself.
  const isOnTheCard = ending !== undefined && !concept;
  byId("findings").hidden = isOnTheCard;
  redraw("findings", [rules, concept, isFinal, isOnTheCard], () => {
    if (concept) return conceptPanel(concept, isFinal);
    return isOnTheCard ? [] : rulesPanel(rules ?? [], blindSpot);
  });
  const canChange = stage !== "ended";
  redraw("history", [history, canChange], () => [
    h("h2", { id: "history-heading" }, "Your answers"),
    history.length === 0
      ? h("p", { class: "muted" }, canChange ? "None yet. You can change any of them later." : "None.")
      : foldedList(canChange ? "answers" : "answers fixed", [...history].reverse(), (answer) =>
          answerRow(answer, canChange ? actions : undefined),
        ),
  ]);
}
