// The form in which a person describes a counterexample, or a first example.

import { button, h, replace, term } from "./dom.js";
import { recall, remember } from "./state.js";

/** @import {Actions, Feature, Objection, RuleQuestion, Value} from "./state.js" */
/** @typedef {{question: string, name: string, values: Value[]}} Draft */
/** @typedef {{element: HTMLElement, show: (value: Value) => void, focus: () => void}} Control */

const MOST_BUTTONS = 4;
const FILTER_FROM = 16;
const SOURCES = {
  open: "",
  premise: "the rule’s condition",
  conclusion: "breaks the rule",
  forced: "follows from confirmed rules",
};
/** @type {Record<string, Value>} */
const KEYS = { y: "1", n: "0", d: null, "?": null };

/** @param {RuleQuestion} question @returns {Draft | null} */
export function savedDraft(question) {
  const draft = recall("draft");
  return draft?.question === question.id ? draft : null;
}

/** @param {Feature} feature @param {boolean} allowsUnknown @returns {[Value, string][]} */
function choicesOf(feature, allowsUnknown) {
  /** @type {[Value, string][]} */
  const known =
    feature.kind === "boolean"
      ? [
          ["1", "Yes"],
          ["0", "No"],
        ]
      : feature.values.map((name, i) => [String(i), name]);
  return allowsUnknown ? [...known, [null, "?"]] : known;
}

/**
 * @param {Feature} feature
 * @param {string} id
 * @param {boolean} allowsUnknown
 * @param {(value: Value) => void} set
 * @returns {Control}
 */
function controlFor(feature, id, allowsUnknown, set) {
  const naming = { "aria-labelledby": `${id}-name` };
  if (feature.kind === "integer" || feature.values.length > MOST_BUTTONS) {
    const { min, max } = feature;
    const element =
      feature.kind === "integer"
        ? h("input", { ...naming, type: "number", min, max, placeholder: `${min} to ${max}` })
        : h(
            "select",
            naming,
            h("option", { value: "" }, allowsUnknown ? "Don’t know" : "Choose…"),
            ...feature.values.map((name, i) => h("option", { value: i }, name)),
          );
    // A number field also lets through forms such as 1e2 and 3.0.
    const whole = () => {
      const number = Number(element.value);
      return Number.isSafeInteger(number) ? String(number) : element.value;
    };
    element.addEventListener("input", () => set(element.value === "" ? null : whole()));
    return { element, show: (value) => (element.value = value ?? ""), focus: () => element.focus() };
  }
  const choices = choicesOf(feature, allowsUnknown).map(([value, text]) => {
    const input = h("input", { type: "radio", name: id, "aria-label": value === null && "Don’t know" });
    input.addEventListener("change", () => set(value));
    const tone = value === null ? "unknown" : feature.kind === "boolean" && text.toLowerCase();
    return { value, input, label: h("label", { class: tone }, input, h("span", {}, text)) };
  });
  const labels = choices.map(({ label }) => label);
  return {
    element: h("div", { ...naming, class: "choices", role: "radiogroup" }, ...labels),
    show: (value) => choices.forEach((choice) => (choice.input.checked = choice.value === value)),
    focus: () => (choices.find(({ input }) => input.checked) ?? choices[0]).input.focus(),
  };
}

/**
 * @param {RuleQuestion} question
 * @param {Feature[]} features
 * @param {Actions} actions
 * @param {HTMLElement[]} otherButtons Stand beside the one that sends the form.
 */
export function editor(question, features, actions, otherButtons) {
  const draft = savedDraft(question) ?? {
    question: question.id,
    name: "",
    values: question.prefill.map(({ value }) => value),
  };
  const save = () => remember("draft", draft);
  save();

  const name = h("input", { id: "example-name", type: "text", maxlength: 200, autocomplete: "off" });
  name.value = draft.name;
  name.addEventListener("input", () => {
    draft.name = name.value;
    save();
  });
  const submit = h("button", { type: "submit", class: "primary" }, "Use this example");

  const rows = features.map((feature, i) => {
    const id = `feature-${i}`;
    const control = controlFor(feature, id, question.allowsUnknown, (value) => {
      draft.values[i] = value;
      save();
    });
    /** @param {Value} value */
    const set = (value) => {
      draft.values[i] = value;
      control.show(value);
    };
    set(draft.values[i]);
    const { source } = question.prefill[i];
    const title = term(feature.name, feature.description);
    title.id = `${id}-name`;
    const tag = SOURCES[source] && h("span", { class: `tag ${source}` }, SOURCES[source]);
    const element = h("li", { class: "field" }, h("div", {}, title, tag), control.element);
    return { feature, element, control, set, index: i, isOpen: source === "open" };
  });
  const ordered = [...rows.filter((row) => !row.isOpen), ...rows.filter((row) => row.isOpen)];

  /** @param {number} place */
  const focusOpenRowFrom = (place) =>
    (ordered.slice(place).find((row) => row.isOpen && !row.element.hidden)?.control ?? submit).focus();
  ordered.forEach((row, place) => {
    if (row.feature.kind !== "boolean") return;
    row.element.addEventListener("keydown", (event) => {
      const value = KEYS[event.key.toLowerCase()];
      if (value === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
      row.set(value);
      save();
      focusOpenRowFrom(place + 1);
    });
  });
  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    focusOpenRowFrom(0);
  });

  const filter = h("input", { type: "search", placeholder: "Find a feature", "aria-label": "Find a feature" });
  filter.addEventListener("input", () => {
    for (const { feature, element } of rows) {
      const text = `${feature.name} ${feature.description}`.toLowerCase();
      element.hidden = !text.includes(filter.value.trim().toLowerCase());
    }
  });
  filter.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    focusOpenRowFrom(0);
  });
  const booleans = rows.filter(({ feature }) => feature.kind === "boolean");
  const restIsNo = button("Set the rest to no", { style: "link" }, () => {
    for (const row of booleans) if (draft.values[row.index] === null) row.set("0");
    save();
  });

  const refusal = h("div", { class: "objection", role: "alert" });
  /** @param {Objection} objection */
  const object = ({ reason, answerId }) =>
    replace(
      refusal,
      h("p", {}, reason),
      answerId !== undefined &&
        button("That rule is wrong: take it back", { style: "link" }, () =>
          actions.wish({ kind: "retract", answerId }),
        ),
    );
  const form = h(
    "form",
    { class: "editor", "aria-labelledby": "heading", "aria-describedby": "gist" },
    h("label", { class: "naming", for: name.id }, "What is it called? ", h("span", { class: "muted" }, "Optional")),
    name,
    h(
      "div",
      { class: "field-tools" },
      features.length >= FILTER_FROM && filter,
      booleans.length > 0 &&
        h("span", { class: "keys muted" }, h("kbd", {}, "Y"), " or ", h("kbd", {}, "N"), " sets a feature and moves on"),
      booleans.length > 0 && restIsNo,
    ),
    h("ul", { class: "rows fields" }, ...ordered.map(({ element }) => element)),
    h("div", { class: "actions" }, refusal, submit, ...otherButtons),
  );
  form.addEventListener("input", () => replace(refusal));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const objection = await actions.answer({ ...draft, name: draft.name.trim(), label: "no" });
    if (objection) object(objection);
  });
  return form;
}
