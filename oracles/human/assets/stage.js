// The main card: a question, a clash, the result, or a word on why there is none of these.

import { button, h, term, valueName } from "./dom.js";
import { editor, savedDraft } from "./editor.js";
import { answerRow } from "./panels.js";
import { remember } from "./state.js";

/**
 * @import {Actions, CaseQuestion, Clash, Download, Ending, Feature, Label, Phrase, Progress,
 *   RuleQuestion} from "./state.js"
 * @import {Child} from "./dom.js"
 */

/** From this many features on, a case is set tightly, with what differs first. */
const DENSE_FROM = 16;
/** Where more differ, they get no rows of their own, and are marked among the rest. */
const MOST_DIFFERING_ROWS = 6;

/** @param {string} eyebrow @param {string} heading @param {string} [hint] */
function head(eyebrow, heading, hint) {
  return [
    eyebrow && h("p", { class: "eyebrow" }, eyebrow),
    h("h2", { id: "heading", tabindex: -1, "aria-describedby": "gist" }, heading),
    hint && h("p", { class: "hint" }, hint),
  ];
}

/** The descriptions that a tight case has no room for. @param {Feature[]} features */
function glossary(features) {
  const described = features.filter(({ description }) => description);
  const element = h("details", {}, h("summary", {}, "What the features mean"));
  const entries = () => described.map(({ name, description }) => h("li", {}, term(name, description)));
  element.addEventListener("toggle", () => element.append(h("ul", {}, ...entries())), { once: true });
  return described.length > 0 && element;
}

/** @param {CaseQuestion} question @param {Feature[]} features */
function caseBody({ values, closest }, features) {
  const isDense = features.length >= DENSE_FROM;
  const others = values.map((value, i) => (closest?.values[i] === value ? null : (closest?.values[i] ?? null)));
  const differing = others.filter((other) => other !== null).length;
  const all = features.map((feature, i) => {
    const other = others[i];
    const differs = other !== null;
    const hasRow = !isDense || (differs && differing <= MOST_DIFFERING_ROWS);
    const text = valueName(feature, values[i]);
    const tone = feature.kind === "boolean" ? text : "other";
    const element = h(
      "li",
      { class: `value ${tone}${differs ? " differs" : ""}`, title: !hasRow && feature.description },
      term(feature.name, hasRow ? feature.description : ""),
      differs && h("span", { class: "tag" }, `was ${valueName(feature, other)}`),
      " ",
      h("bdi", { class: `label ${tone}` }, text),
    );
    return { element, hasRow, tone };
  });
  const legend =
    closest &&
    differing > 0 &&
    h(
      "p",
      { class: "legend" },
      differing === 1 ? "1 feature differs" : `${differing} features differ`,
      ` from the closest known case, ${closest.caption}.`,
    );
  /** @param {typeof all} members @param {string} style */
  const list = (members, style) => h("ul", { class: style }, ...members.map(({ element }) => element));
  /** @param {string} title @param {string} tone */
  const group = (title, tone) => {
    const members = all.filter((each) => each.tone === tone && !each.hasRow);
    if (members.length === 0) return [];
    return [h("h3", {}, title, " ", h("span", { class: "count" }, String(members.length))), list(members, "dense")];
  };
  return h(
    "div",
    { class: "features" },
    h("div", { id: "gist" }, legend, list(all.filter(({ hasRow }) => hasRow), "rows values")),
    ...group("Values", "other"),
    ...group("Yes", "yes"),
    ...group("No", "no"),
    ...group("Unknown", "unknown"),
    isDense && glossary(features),
  );
}

/** @param {RuleQuestion} question */
function ruleBody({ premise, conclusion }) {
  /** @param {string} lead @param {string} style @param {Phrase[]} phrases */
  const part = (lead, style, phrases) =>
    phrases.length > 0 &&
    h(
      "div",
      { class: `part ${style}` },
      h("span", { class: "lead" }, lead),
      h(
        "ul",
        { class: phrases.length > 6 && "many" },
        ...phrases.map(({ text, description }, i) =>
          h("li", {}, i > 0 && h("span", { class: "joint" }, "and "), term(text, description)),
        ),
      ),
    );
  const isBan = conclusion.length === 0;
  return h(
    "div",
    { id: "gist", class: "rule" },
    isBan ? part(premise.length > 1 ? "All of" : "This", "premise ban", premise) : part("If", "premise", premise),
    part(premise.length > 0 ? "Then" : "Always", "conclusion", conclusion),
  );
}

/**
 * @param {CaseQuestion | RuleQuestion} question
 * @param {{features: Feature[], number?: number}} setting
 * @param {Actions} actions
 * @param {(children: Child[]) => void} show Puts a card on the stage.
 */
export function showQuestion(question, { features, number }, actions, show) {
  const eyebrow = number ? `Question ${number}` : "";
  /** @param {Label} label */
  const say = (label) => () => void actions.answer({ question: question.id, label });
  /** @param {HTMLElement} body @param {() => void} onNo */
  const ask = (body, onNo) =>
    show([
      ...head(eyebrow, question.heading, question.hint),
      body,
      h(
        "div",
        { class: `actions verdicts ${question.kind}-verdicts` },
        button(question.yes, { key: "y", style: "yes" }, say("yes")),
        button(question.no, { key: "n", style: "no" }, onNo),
        button("Don’t know", { key: "d" }, say("unknown")),
      ),
    ]);
  if (question.kind === "case") {
    ask(caseBody(question, features), say("no"));
  } else if (question.kind === "example") {
    const others = [button("Don’t know", { key: "d" }, say("unknown")), button(question.yes, {}, say("yes"))];
    show([...head(eyebrow, question.heading, question.hint), editor(question, features, actions, others)]);
  } else {
    const back = () => {
      remember("draft", null);
      ask(ruleBody(question), edit);
    };
    const edit = () =>
      show([
        ...head(eyebrow, "Describe an exception"),
        h("p", { id: "gist", class: "hint" }, "It should break this rule: ", h("strong", {}, question.sentence)),
        editor(question, features, actions, [button("Back", { key: "Escape" }, back)]),
      ]);
    if (savedDraft(question)) edit();
    else back();
  }
}

/** @param {string[]} lines */
function plainList(lines) {
  return lines.length > 0 && h("ul", { class: "plain" }, ...lines.map((line) => h("li", {}, line)));
}

/** @param {Clash} clash @param {Actions} actions */
export function clashCard({ explanation, answers, given }, actions) {
  return [
    ...head("A second look", "These answers clash"),
    h("p", { id: "gist", class: "hint" }, explanation),
    h("ul", { class: "rows answers clash" }, ...answers.map((answer) => answerRow(answer, actions))),
    given.length > 0 && h("h3", {}, "Given at the start"),
    plainList(given),
    h("div", { class: "actions" }, button("Keep them all", { key: "k" }, () => actions.wish({ kind: "stand" }))),
  ];
}

/** @param {Download} download */
function downloadLink({ title, name, content }) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  return h("li", {}, h("a", { href, download: name }, h("strong", {}, title), " ", h("span", {}, name)));
}

/** A command that one click selects. @param {string} text */
export function command(text) {
  return h("code", { class: "command" }, text);
}

/** @param {Ending} ending @param {Progress} progress @param {Actions} actions */
export function endingCard(ending, { stage, resume }, actions) {
  const isStopped = ending.status === "stopped";
  const assumes = ending.assumes.length > 0 && `This assumes that ${ending.assumes.join(", and that ")}.`;
  const next = () => {
    if (stage === "review") {
      return [
        h("p", { class: "hint" }, "You can still undo or change any answer."),
        h(
          "div",
          { class: "actions" },
          button("Accept the result", { key: "k", style: "primary" }, () => actions.wish({ kind: "stand" })),
        ),
      ];
    }
    if (!resume) return [];
    return isStopped
      ? [h("h3", {}, "To carry on, run"), command(resume), h("p", { class: "muted" }, "Every answer is kept. This tab picks up where you left off.")]
      : [h("h3", {}, "To change an answer, run"), command(`${resume} --review`)];
  };
  return [
    h("span", { class: `seal ${ending.status}`, "aria-hidden": "true" }),
    ...head("", ending.headline),
    h("p", { id: "gist", class: "hint" }, ending.statement, " ", assumes),
    ...ending.notes.map((note) => h("p", { class: "muted" }, note)),
    plainList(ending.clash),
    h("h3", {}, isStopped ? "Download what there is so far" : "Download"),
    h("ul", { class: "downloads" }, ...ending.downloads.map(downloadLink)),
    ...next(),
  ];
}

/** @param {string} heading @param {string} hint */
export function waitingCard(heading, hint) {
  return [h("span", { class: "spinner", "aria-hidden": "true" }), ...head("", heading, hint)];
}
