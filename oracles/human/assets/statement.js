// The form in which a person states a rule that they know: values that never go together. The
// server reads it, for the preview as for the store, so the two cannot differ.

import { button, firstNumber, h, replace, term } from "./dom.js";
import { preview, recall, remember } from "./state.js";

/** @import {Actions, Feature, Statement} from "./state.js" */
/** @typedef {{element: HTMLElement, ranges: () => string[][]}} Picker */

const MOST_BOXES = 12;
/** By the numbers of `Sign` in logic/constraints/relation.h. */
const SIGNS = [
  ["1", "is more than"],
  ["2", "is at least"],
  ["3", "is less than"],
  ["0", "is at most"],
  ["4", "equals"],
  ["5", "differs from"],
];

/** Whether the form is open in this tab; it stays so over a reload. */
export function isStating() {
  return recall("stating") === true;
}

/** Opens or closes the form, and keeps what is in it. @param {boolean} isOpen */
export function setStating(isOpen) {
  remember("stating", isOpen);
}

/** @param {string} label @param {string[][]} choices Each is a value and its text. */
function menu(label, choices) {
  return h("select", { "aria-label": label }, ...choices.map(([value, text]) => h("option", { value }, text)));
}

/**
 * Any number of a feature's named values; none ticked means that it does not matter.
 * @param {Feature} feature
 * @param {string} id
 * @returns {Picker}
 */
function boxes(feature, id) {
  const named =
    feature.kind === "boolean"
      ? [
          ["1", "Yes"],
          ["0", "No"],
        ]
      : feature.values.map((name, i) => [feature.kind === "integer" ? name : String(i), name]);
  const choices = named.map(([value, text]) => ({ value, text, input: h("input", { type: "checkbox" }) }));
  const labels = choices.map(({ input, text }) => h("label", {}, input, h("span", {}, text)));
  return {
    element: h("div", { class: "choices", role: "group", "aria-labelledby": id }, ...labels),
    ranges: () => choices.filter(({ input }) => input.checked).map(({ value }) => [value, value]),
  };
}

/** A least and a greatest value, of which either may be left out. @param {Feature} feature @returns {Picker} */
function span(feature) {
  /** @param {string} word @param {string} limit */
  const end = (word, limit) => {
    const label = `${feature.name} ${word}`;
    if (feature.kind !== "integer") return menu(label, [["", "any"], ...feature.values.map((name, i) => [String(i), name])]);
    // A field of the type "number" would give nothing for what it cannot read.
    const inputmode = firstNumber(feature).startsWith("-") ? "text" : "numeric";
    return h("input", { "aria-label": label, type: "text", inputmode, autocomplete: "off", placeholder: limit });
  };
  const [from, to] = [end("from", firstNumber(feature)), end("to", feature.max)];
  return {
    element: h("div", { class: "span" }, "from", from, "to", to),
    ranges: () => (from.value.trim() || to.value.trim() ? [[from.value, to.value]] : []),
  };
}

/** @param {Feature} feature @param {string} id */
function pickersFor(feature, id) {
  if (feature.kind === "integer") return feature.values.length > 0 ? [boxes(feature, id), span(feature)] : [span(feature)];
  return [feature.kind === "ordinal" && feature.values.length > MOST_BOXES ? span(feature) : boxes(feature, id)];
}

/** The row that compares two features, if any can be. @param {Feature[]} features */
function comparison(features) {
  /** @param {Feature} a @param {Feature} b */
  const areAlike = (a, b) => a !== b && ((a.isNumeric && b.isNumeric) || a.values.some((name) => b.values.includes(name)));
  const choices = features.flatMap((a, i) => (features.some((b) => areAlike(a, b)) ? [[String(i), a.name]] : []));
  if (choices.length === 0) return undefined;
  const [left, right] = ["First feature", "Second feature"].map((label) => menu(label, [["", "Choose…"], ...choices]));
  const sign = menu("How they compare", SIGNS);
  const added = h("input", { "aria-label": "Added to the second", type: "text", autocomplete: "off", placeholder: "0" });
  return {
    element: h(
      "li",
      { class: "field" },
      h("div", {}, term("Compare two features", "in the way that must never happen")),
      h("div", { class: "span comparison" }, left, sign, right, h("span", { class: "span" }, "plus", added)),
    ),
    parts: () => (left.value || right.value || added.value.trim() ? [left, sign, right, added].map(({ value }) => value) : undefined),
  };
}

/** Fills in `form` as it was left, and returns what saves it again. @param {HTMLFormElement} form */
function keepDraft(form) {
  const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select")]);
  /** @type {(string | boolean)[] | null} */
  const draft = recall("statement");
  if (draft?.length === controls.length) {
    draft.forEach((each, i) => Object.assign(controls[i], typeof each === "string" ? { value: each } : { checked: each }));
  }
  return () => remember("statement", controls.map(({ type, checked, value }) => (type === "checkbox" ? checked : value)));
}

/** @param {Feature[]} features @param {Actions} actions @param {() => void} back */
export function statementForm(features, actions, back) {
  const rows = features.map((feature, i) => {
    const title = term(feature.name, feature.description);
    title.id = `stated-${i}`;
    const pickers = pickersFor(feature, title.id);
    return { pickers, element: h("li", { class: "field" }, h("div", {}, title), ...pickers.map(({ element }) => element)) };
  });
  const compared = comparison(features);
  const reading = h("p", { class: "reading", "aria-live": "polite" });
  const refusal = h("div", { class: "objection", role: "alert" });
  const form = h(
    "form",
    { class: "editor", "aria-labelledby": "heading", novalidate: true },
    h("ul", { class: "rows fields" }, ...rows.map(({ element }) => element), compared?.element),
    h(
      "div",
      { class: "actions" },
      reading,
      refusal,
      h("button", { type: "submit", class: "primary" }, "Add this rule"),
      button("Back", { key: "Escape" }, back),
    ),
  );
  /** @returns {Statement} */
  const statement = () => ({
    ranges: rows.map(({ pickers }) => pickers.flatMap(({ ranges }) => ranges())),
    comparison: compared?.parts(),
  });
  const saveDraft = keepDraft(form);
  const read = async () => {
    saveDraft();
    const sent = statement();
    const isBlank = !sent.comparison && sent.ranges.every((ranges) => ranges.length === 0);
    const { sentence, reason } = isBlank ? { sentence: "Nothing is picked yet.", reason: "" } : await preview(sent);
    if (JSON.stringify(sent) !== JSON.stringify(statement())) return;
    replace(reading, sentence);
    replace(refusal, reason && h("p", {}, reason));
  };
  void read();
  form.addEventListener("input", read);
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const objection = await actions.wish({ kind: "state", ...statement() });
    if (objection) replace(refusal, h("p", {}, objection.reason));
  });
  return form;
}
