// The main card: a question, a clash, a form, or a word on why there is none of these.

import { button, h, head, plainList, term, valueName } from "./dom.js";
import { closeDraft, editor, wasOpen } from "./editor.js";
import { answerRow } from "./panels.js";
import { statementForm } from "./statement.js";

/**
 * @import {Actions, CaseQuestion, Clash, Example, Feature, Label, Phrase, Question, RuleQuestion,
 *   RuleWords} from "./state.js"
 * @import {Child} from "./dom.js"
 */

/** From this many features on, a case is set tightly, with what differs first. */
const DENSE_FROM = 16;
/** Where more differ, they get no rows of their own, and are marked among the rest. */
const MOST_DIFFERING_ROWS = 6;
/** A side of a dispute with more answers starts folded. */
const MOST_ANSWERS_UNFOLDED = 2;

/** The descriptions that a tight case has no room for. @param {Feature[]} features */
function glossary(features) {
  const described = features.filter(({ description }) => description);
  const element = h("details", {}, h("summary", {}, "What the features mean"));
  const entries = () => described.map(({ name, description }) => h("li", {}, term(name, description)));
  element.addEventListener("toggle", () => element.append(h("ul", {}, ...entries())), { once: true });
  return described.length > 0 && element;
}

/** @param {CaseQuestion} question @param {Feature[]} features */
function caseBody({ kind, values, spans, closest }, features) {
  const isDense = kind === "case" && features.length >= DENSE_FROM;
  const others = values.map((value, i) => (closest?.values[i] === value ? null : (closest?.values[i] ?? null)));
  const differing = others.filter((other) => other !== null).length;
  const all = features.flatMap((feature, i) => {
    if (kind !== "case" && values[i] === null) return [];
    const other = others[i];
    const differs = other !== null;
    const hasRow = !isDense || (differs && differing <= MOST_DIFFERING_ROWS);
    const text = spans[i] || valueName(feature, values[i]);
    const tone = feature.kind === "boolean" ? text : "other";
    const element = h(
      "li",
      { class: `value ${tone}${differs ? " differs" : ""}`, title: !hasRow && feature.description },
      term(feature.name, hasRow ? feature.description : ""),
      differs && h("span", { class: "tag" }, `was ${valueName(feature, other)}`),
      " ",
      h("bdi", { class: `label ${tone}${spans[i] ? " each" : ""}` }, text),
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
    h("div", { id: "gist" }, legend, list(all.filter(({ hasRow }) => hasRow), `rows values ${kind === "case" ? kind : "combination"}`)),
    ...group("Values", "other"),
    ...group("Yes", "yes"),
    ...group("No", "no"),
    ...group("Unknown", "unknown"),
    isDense && glossary(features),
  );
}

/** @param {RuleWords} rule @param {string} [banLead] */
function ruleBody({ premise, conclusion, isChoice }, banLead = premise.length > 1 ? "All of" : "This") {
  /** @param {string} lead @param {string} style @param {Phrase[]} phrases */
  const part = (lead, style, phrases, joint = "and ") =>
    phrases.length > 0 &&
    h(
      "div",
      { class: `part ${style}` },
      h("span", { class: "lead" }, lead),
      h(
        "ul",
        { class: phrases.length > 6 && joint === "and " && "many" },
        ...phrases.map(({ text, description }, i) =>
          h("li", {}, i > 0 && h("span", { class: "joint" }, joint), term(text, description)),
        ),
      ),
    );
  const isBan = conclusion.length === 0;
  return h(
    "div",
    { id: "gist", class: "rule" },
    isBan ? part(banLead, "premise ban", premise) : part("If", "premise", premise),
    part(premise.length > 0 ? "Then" : "Always", "conclusion", conclusion, isChoice ? "or " : "and "),
  );
}

/**
 * @param {Question} question
 * @param {{features: Feature[], eyebrow: string}} setting
 * @param {Actions} actions
 * @param {(children: Child[]) => void} show Puts a card on the stage.
 */
export function showQuestion(question, { features, eyebrow }, actions, show) {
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
  /** @param {Example} example */
  const use = (example) => actions.answer({ ...example, question: question.id, label: "no" });
  if (question.kind === "case" || question.kind === "combination" || question.kind === "range") {
    ask(caseBody(question, features), say("no"));
  } else if (question.kind === "constraint") {
    ask(ruleBody(question, "Never"), say("no"));
  } else if (question.kind === "example") {
    // Neither has a key: D also sets a feature to "don't know", and one too many would lose the form.
    const others = [button("Don’t know", {}, say("unknown")), button(question.yes, {}, say("yes"))];
    show([...head(eyebrow, question.heading, question.hint), editor(question, features, actions, use, others)]);
  } else if (question.kind === "rule") {
    const back = () => {
      closeDraft();
      ask(ruleBody(question), edit);
    };
    const edit = () =>
      show([
        ...head(eyebrow, "Describe an exception"),
        brokenRule(question),
        editor(question, features, actions, use, [button("Back", { key: "Escape" }, back)]),
      ]);
    if (wasOpen(question)) edit();
    else back();
  }
}

/** @param {RuleQuestion} question */
function brokenRule({ sentence }) {
  return h("p", { id: "gist", class: "hint" }, "It should break this rule: ", h("strong", {}, sentence));
}

/**
 * @param {number} answerId
 * @param {RuleQuestion} question What that answer was to.
 * @param {Feature[]} features
 * @param {Actions} actions
 * @param {() => void} back
 */
export function editingCard(answerId, question, features, actions, back) {
  /** @param {Example} example */
  const use = (example) => actions.wish({ ...example, kind: "edit", answerId });
  return [
    ...head("An earlier answer", "Edit your example"),
    question.kind === "rule" && brokenRule(question),
    editor(question, features, actions, use, [button("Back", { key: "Escape" }, back)]),
  ];
}

/** @param {Feature[]} features @param {Actions} actions @param {() => void} back */
export function statementCard(features, actions, back) {
  const hint =
    "Pick values that never go together, and leave the other features alone. " +
    "For “this needs that”, pick this, and the lack of that.";
  return [...head("", "State a rule that you know", hint), statementForm(features, actions, back)];
}

/** @param {Clash} clash @param {Actions} actions */
export function clashCard({ heading, explanation, answers, given, rule, sides }, actions) {
  /** @param {Clash["answers"]} some */
  const list = (some) => h("ul", { class: "rows answers clash" }, ...some.map((answer) => answerRow(answer, actions)));
  const keep = button("Keep them all", { key: "k" }, () => actions.wish({ kind: "stand" }));
  if (!rule || !sides) {
    return [
      ...head("A second look", heading),
      h("p", { id: "gist", class: "hint" }, explanation),
      list(answers),
      given.length > 0 && h("h3", {}, "Given at the start"),
      plainList(given),
      h("div", { class: "actions" }, keep),
    ];
  }
  /** @param {Label} label */
  const settle = (label) => () => actions.wish({ kind: "settle", rule: rule.sentence, label });
  return [
    ...head("A second look", heading, explanation),
    ruleBody(rule, "Never"),
    ...sides.map(({ heading: side, ids }) =>
      h(
        "details",
        { class: "side", open: ids.length <= MOST_ANSWERS_UNFOLDED },
        h("summary", {}, side, " ", h("span", { class: "count" }, String(ids.length))),
        list(answers.filter(({ id }) => ids.includes(id))),
      ),
    ),
    h(
      "div",
      { class: "actions verdicts rule-verdicts" },
      button("Yes, always", { key: "y", style: "yes" }, settle("yes")),
      button("No, not always", { key: "n", style: "no" }, settle("no")),
      keep,
    ),
  ];
}

/** @param {string} heading @param {string} hint */
export function waitingCard(heading, hint) {
  return [h("span", { class: "spinner", "aria-hidden": "true" }), ...head("", heading, hint)];
}
