// The card at the end: what was found, what was not asked, and at a review the ways to mend it.

import { button, command, h, head, plainList } from "./dom.js";
import { foldedList, labelChip, ruleGroups } from "./panels.js";

/** @import {Actions, Download, Ending, Label, PoolRow, Progress, Rule} from "./state.js" */

const MOST_POOL_ROWS = 100;

/** @param {Download} download */
function downloadLink({ title, use, name, content }) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  return h("li", {}, h("a", { href, download: name }, h("strong", {}, title), " ", h("span", {}, use)));
}

/** The rows that nobody was asked about, each with the buttons that correct it. @param {PoolRow[]} rows @param {Actions} actions */
function rowsToReview(rows, actions) {
  /** @param {PoolRow & {row: number}} each */
  const line = ({ row, name, label, values }) => {
    const others = /** @type {Label[]} */ (["yes", "no"]).filter((other) => other !== label);
    const changes = others.map((other) =>
      button(`Change to ${other}`, { style: "link", label: `Change to ${other}: ${name}` }, () =>
        actions.wish({ kind: "label", row, label: other }),
      ),
    );
    const about = [h("p", {}, h("bdi", { class: "name" }, name)), h("p", { class: "muted" }, values)];
    return h("li", { class: "answer" }, labelChip(label), h("div", {}, ...about, h("p", { class: "changes" }, ...changes)));
  };
  const unasked = rows.map((each, row) => ({ ...each, row })).filter(({ source }) => source === "inferred" || source === "open");
  return [
    ["unknown", "Still open"],
    ["yes", "Inferred as yes"],
    ["no", "Inferred as no"],
  ].flatMap(([label, title]) => {
    const members = unasked.filter((each) => each.label === label);
    if (members.length === 0) return [];
    const count = h("span", { class: "count" }, String(members.length));
    return [h("h3", {}, title, " ", count), foldedList(`inferred inferred-${label}`, members, line, MOST_POOL_ROWS)];
  });
}

/** @param {Ending} ending @param {Progress} progress @param {Actions} actions */
function decisions({ canLookFurther }, { takesStatements }, actions) {
  const further = canLookFurther && " “Look further” asks about ten more questions.";
  return [
    h("p", { class: "hint" }, "You can still undo or change any answer.", further),
    h(
      "div",
      { class: "actions" },
      button("Accept the result", { key: "k", style: "primary" }, () => actions.wish({ kind: "stand" })),
      takesStatements && button("A rule is missing", { key: "m" }, actions.state),
      canLookFurther && button("Look further", { key: "l" }, () => actions.wish({ kind: "further" })),
    ),
  ];
}

/** @param {boolean} isStopped @param {string} resume */
function wayBack(isStopped, resume) {
  if (!resume) return [];
  if (!isStopped) return [h("h3", {}, "To change an answer, run"), command(`${resume} --review`)];
  const kept = h("p", { class: "muted" }, "Every answer is kept. This tab picks up where you left off.");
  return [h("h3", {}, "To carry on, run"), command(resume), kept];
}

/** @param {Ending} ending @param {Progress} progress @param {Actions} actions */
export function endingCard(ending, progress, actions) {
  const isStopped = ending.status === "stopped";
  const isReview = progress.stage === "review";
  /** @param {Rule} rule */
  const overrule = ({ sentence, canBeOverruled }) =>
    isReview &&
    canBeOverruled &&
    button("Not right", { style: "link", label: `Not right: ${sentence}` }, () =>
      actions.wish({ kind: "settle", rule: sentence, label: "no" }),
    );
  const seal = isStopped ? "stopped" : ending.isSuccess ? "" : "open";
  return [
    !isReview && h("span", { class: `seal ${seal}`, "aria-hidden": "true" }),
    ...head(isReview ? "Review" : "", ending.headline),
    h("p", { id: "gist", class: "hint" }, ending.statement),
    ...ruleGroups(progress.rules ?? [], "final", overrule),
    ...[ending.concept, ...ending.parts].flatMap(({ title, lines }) => [title && h("h3", {}, title), plainList(lines)]),
    ...ending.remarks.map((remark) => h("p", { class: "muted remark" }, remark)),
    ...(isReview ? rowsToReview(ending.rows, actions) : []),
    h("h3", {}, isStopped ? "Download what there is so far" : "Download"),
    h("ul", { class: "downloads" }, ...ending.downloads.map(downloadLink)),
    ...(isReview ? decisions(ending, progress, actions) : wayBack(isStopped, progress.resume)),
  ];
}
