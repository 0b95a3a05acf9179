// The main card: a question, a clash, the result, or a word on why there is none of these.

import { button, h, term, valueName } from "./dom.js";
import { closeDraft, editor, wasOpen } from "./editor.js";
import { answerRow } from "./panels.js";
import { statementForm } from "./statement.js";

/**
 * @import {Actions, CaseQuestion, Clash, Download, Ending, Example, Feature, Label, Phrase, Progress,
 *   Question, RuleQuestion, RuleWords} from "./state.js"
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
function caseBody({ kind, values, closest }, features) {
  const isDense = kind === "case" && features.length >= DENSE_FROM;
  const others = values.map((value, i) => (closest?.values[i] === value ? null : (closest?.values[i] ?? null)));
  const differing = others.filter((other) => other !== null).length;
  const all = features.flatMap((feature, i) => {
    if (kind === "combination" && values[i] === null) return [];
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
    h("div", { id: "gist" }, legend, list(all.filter(({ hasRow }) => hasRow), `rows values ${kind}`)),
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
  if (question.kind === "case" || question.kind === "combination") {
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

/** @param {string[]} lines */
function plainList(lines) {
  return lines.length > 0 && h("ul", { class: "plain" }, ...lines.map((line) => h("li", {}, line)));
}

/** @param {Clash} clash @param {Actions} actions */
export function clashCard({ heading, explanation, answers, given }, actions) {
  return [
    ...head("A second look", heading),
    h("p", { id: "gist", class: "hint" }, explanation),
    h("ul", { class: "rows answers clash" }, ...answers.map((answer) => answerRow(answer, actions))),
    given.length > 0 && h("h3", {}, "Given at the start"),
    plainList(given),
    h("div", { class: "actions" }, button("Keep them all", { key: "k" }, () => actions.wish({ kind: "stand" }))),
  ];
}

/** @param {Download} download */
function downloadLink({ title, use, name, content }) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  return h("li", {}, h("a", { href, download: name }, h("strong", {}, title), " ", h("span", {}, use)));
}

/** A command that one click selects. @param {string} text */
export function command(text) {
  return h("code", { class: "command" }, text);
}

/** @param {Ending} ending @param {Progress} progress @param {Actions} actions */
export function endingCard(ending, { stage, resume }, actions) {
  const isStopped = ending.status === "stopped";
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
    h("span", { class: `seal ${isStopped ? "stopped" : ending.isSuccess ? "" : "open"}`, "aria-hidden": "true" }),
    ...head("", ending.headline),
    h("p", { id: "gist", class: "hint" }, ending.statement),
    ...ending.parts.flatMap(({ title, lines }) => [h("h3", {}, title), plainList(lines)]),
    ...ending.remarks.map((remark) => h("p", { class: "muted remark" }, remark)),
    h("h3", {}, isStopped ? "Download what there is so far" : "Download"),
    h("ul", { class: "downloads" }, ...ending.downloads.map(downloadLink)),
    ...next(),
  ];
}

/** @param {string} heading @param {string} hint */
export function waitingCard(heading, hint) {
  return [h("span", { class: "spinner", "aria-hidden": "true" }), ...head("", heading, hint)];
}
