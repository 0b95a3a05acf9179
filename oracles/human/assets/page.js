// Keeps the page in step with the server's state, and sends what the person does.

import { byId, command, h, onSingleClick, replace } from "./dom.js";
import { endingCard } from "./ending.js";
import { showPanels } from "./panels.js";
import { clashCard, editingCard, showQuestion, statementCard, waitingCard } from "./stage.js";
import { fetchExample, follow, recall, remember, send } from "./state.js";
import { isStating, setStating } from "./statement.js";

/** @import {Actions, Answer, Connection, State} from "./state.js" */

/** The last question stays this long while the next is found, so that nothing flickers. */
const PATIENCE_MS = 400;
/** Nobody reads a question this fast, so a key so soon after an answer was meant for the last one. */
const READING_MS = 250;

const stage = byId("stage");
/** @type {State | undefined} */
let state;
/** @type {Connection} */
let connection = "online";
/** Names what is on the stage, which is redrawn only when that changes. */
let staged = "";
let patience = 0;
/** Whether the last answer is yet to reach a server. */
let isUnsent = false;
/** Whether a wish is on its way to the server. */
let isWishing = false;
/** When a key last gave an answer. */
let keyedAt = -Infinity;
let unlocking = 0;
/** A word on what just happened, which stays until the person does something else. */
let remark = "";

/**
 * Sends a form's content. Once that is on its way, the draft has served.
 * @param {"answer" | "wish"} action
 * @param {Answer | import("./state.js").Wish} body
 */
async function deliver(action, body) {
  const draft = recall("draft");
  if (body.values) remember("draft", null);
  remark = "";
  setBusy(true);
  const outcome = await send(action, body);
  const isUnused = outcome.objection || (action === "wish" && outcome.status !== "taken");
  if (body.values && isUnused) remember("draft", draft);
  return outcome;
}

/** @type {Actions} */
const actions = {
  async answer(answer) {
    // A process may die between taking an answer and storing it. Then it asks again under the same
    // id, and gets this copy.
    remember("answer", answer);
    const { status, objection } = await deliver("answer", answer);
    isUnsent = status === "lost";
    if (status === "stale" && objection) remark = objection.reason;
    showNotice();
    if (status !== "refused") return undefined;
    remember("answer", null);
    setBusy(false);
    return objection;
  },
  async wish(wish) {
    const before = state;
    isWishing = true;
    const { status, objection } = await deliver("wish", wish);
    isWishing = false;
    if (status === "taken" && wish.kind === "state") {
      remember("statement", null);
      setStating(false);
      if (state !== before) leaveAside();
    } else if (status !== "taken" && (state === before || isStating())) {
      setBusy(false);
    }
    if (status === "stale" || status === "lost") remark = "That did not reach the learner. Please try again.";
    showNotice();
    return objection;
  },
  async edit(answerId) {
    const question = await fetchExample(answerId);
    if (question && state) showAside(editingCard(answerId, question, state.features, actions, leaveAside));
  },
  state() {
    setStating(true);
    if (state) showStage(state);
  },
};

/** Puts a form in the place of the question, until it is sent or left. @param {import("./dom.js").Child[]} card */
function showAside(card) {
  stage.dataset.showing = "form";
  show(card);
}

function leaveAside() {
  setStating(false);
  staged = "";
  if (state) showStage(state);
}

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  const unread = keyedAt + READING_MS - performance.now();
  clearTimeout(unlocking);
  if (!isBusy && unread > 0) unlocking = window.setTimeout(() => setBusy(false), unread);
  stage.setAttribute("aria-busy", String(isBusy || unread > 0));
  showTools();
}

/** @param {import("./dom.js").Child[]} children */
function show(children) {
  replace(stage, ...children);
  setBusy(false);
  // On a touch screen, focus in a text field would cover the question with a keyboard.
  const field = matchMedia("(pointer: coarse)").matches ? null : document.getElementById("example-name");
  (field ?? byId("heading")).focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

/** @param {string} key @param {() => void} draw */
function stageOnce(key, draw) {
  clearTimeout(patience);
  patience = 0;
  if (staged === key) return setBusy(false);
  staged = key;
  stage.dataset.showing = key.split(" ")[0];
  delete stage.dataset.question;
  draw();
}

/** With no learner there, its last question can still be answered: it will be asked again. */
function keepQuestion() {
  clearTimeout(patience);
  patience = 0;
  setBusy(stage.dataset.question !== undefined && recall("answer")?.question === stage.dataset.question);
}

/** @param {State} now */
function showWaiting({ progress, learnerHasLeft }) {
  const wait = () =>
    stageOnce("waiting", () =>
      show(
        progress
          ? waitingCard("Working out the next question", "It appears here by itself.")
          : waitingCard("Waiting for the learner", "The first question appears here by itself."),
      ),
    );
  if (staged === "waiting") return;
  if (!stage.dataset.showing) return wait();
  if (learnerHasLeft) return keepQuestion();
  staged = ""; // The same question may come back, after a change to an earlier answer.
  setBusy(true);
  patience ||= window.setTimeout(wait, PATIENCE_MS);
}

/** @param {State} now */
function showStage(now) {
  const { question, progress, features } = now;
  const { clash, ending } = progress ?? {};
  // Once it is sent, a form waits for the reply, which closes it.
  if (isStating() && progress?.takesStatements && progress.stage !== "ended") {
    if (!isWishing) stageOnce("form statement", () => show(statementCard(features, actions, leaveAside)));
  } else if (question) {
    const number = progress && progress.asked + 1;
    const eyebrow = [number && `Question ${number}`, progress?.outlook].filter(Boolean).join(" · ");
    stageOnce(`${question.kind} ${question.id} ${number} ${eyebrow}`, () =>
      showQuestion(question, { features, eyebrow }, actions, show),
    );
    stage.dataset.question = question.id;
    /** @type {Answer | null} */
    const given = recall("answer");
    if (given?.question === question.id) void actions.answer(given);
  } else if (clash && now.isSettled) {
    stageOnce(`clash ${JSON.stringify(clash)}`, () => show(clashCard(clash, actions)));
  } else if (progress && ending && now.isSettled) {
    // Whoever corrects one row of a long list stays at that place.
    const top = stage.dataset.showing === progress.stage ? window.scrollY : 0;
    stageOnce(`${progress.stage} ${JSON.stringify(ending)}`, () => {
      show(endingCard(ending, progress, actions));
      window.scrollTo(0, top);
    });
  } else {
    showWaiting(now);
  }
}

/** @returns {string[]} What is wrong, if anything, and the command that mends it. */
function trouble() {
  if (state?.progress?.stage === "ended") return [];
  if (connection === "replaced") return ["This link has expired. Open the one that Querist printed last."];
  if (connection === "online" && !isUnsent && !state?.learnerHasLeft) return [];
  const isServed = connection === "online" && !isUnsent;
  const resume = (!isServed && state?.restart) || (state?.progress?.resume ?? "");
  const cause = isServed ? "The learner has stopped." : "Querist is not running.";
  const kept = recall("answer") ? "This tab holds your last answer, and the others are kept." : "Your answers are kept.";
  return [`${cause} ${kept} This page carries on by itself once you ${resume ? "run" : "start it again."}`, resume];
}

/** Whether the learner is past the question that this tab last answered, and so has stored its answer. @param {State} now */
function hasMovedOn({ question, progress, isSettled }) {
  if (question) return question.id !== recall("answer")?.question;
  return isSettled && progress !== undefined && progress.stage !== "asking";
}

let noticed = "";

function showNotice() {
  const [text = remark, remedy = ""] = trouble();
  if (noticed === text + remedy) return;
  noticed = text + remedy;
  replace(byId("notice"), text && h("p", {}, text), remedy && command(remedy));
}

function showTools() {
  const progress = state?.progress;
  const isLive = connection === "online" && !state?.learnerHasLeft && progress?.stage !== "ended";
  byId("tools").hidden = progress?.stage === "ended";
  byId("undo").hidden = !progress;
  // Until the history has the answer just given, an undo would take back the one before.
  const isAhead = !state?.isSettled || (state.question && recall("answer")?.question === state.question.id);
  byId("undo").toggleAttribute("disabled", !isLive || Boolean(isAhead) || !progress?.undo);
  byId("undone").textContent = progress?.undo ?? "";
  byId("state").hidden = !progress?.takesStatements;
  byId("state").toggleAttribute("disabled", !isLive || Boolean(isAhead));
  byId("finish").toggleAttribute("disabled", !(isLive && (progress || state?.question)));
  byId("finish").hidden = progress?.stage === "review";
}

/** @param {State} now */
function showState(now) {
  const { conceptName, progress } = now;
  document.title = conceptName ? `${conceptName} · Querist` : "Querist";
  const subject = [conceptName && `Learning what makes ${conceptName}`, progress?.giver && `Answering as ${progress.giver}`];
  byId("subject").textContent = subject.filter(Boolean).join(" · ");
  byId("counts").hidden = byId("side").hidden = !progress;
  byId("columns").classList.toggle("single", !progress);
  if (progress) {
    byId("asked").textContent = String(progress.asked);
    byId("saved").textContent = String(progress.saved);
    showPanels(progress, actions);
  }
  showStage(now); // Last, since moving the focus makes the browser lay out the page.
}

onSingleClick(byId("undo"), () => actions.wish({ kind: "undo" }));
onSingleClick(byId("state"), actions.state);
onSingleClick(byId("finish"), () => actions.wish({ kind: "stop" }));

// An answered question stays in sight for a moment, and must not be answered again.
for (const type of ["click", "submit"]) {
  stage.addEventListener(
    type,
    (event) => {
      if (stage.getAttribute("aria-busy") !== "true") return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === "?" ? "d" : event.key.toLowerCase();
  // A form takes letters of its own, and a stray one must not leave it.
  if (stage.querySelector("form") && key !== "escape") return;
  for (const element of document.querySelectorAll("button")) {
    if (element.hidden || element.getAttribute("aria-keyshortcuts")?.toLowerCase() !== key) continue;
    event.preventDefault();
    const wasFree = stage.getAttribute("aria-busy") !== "true";
    element.click();
    if (wasFree && stage.contains(element) && stage.getAttribute("aria-busy") === "true") keyedAt = performance.now();
    return;
  }
});

void follow((next, now) => {
  connection = now;
  if (next) {
    const isCutShort = stage.querySelector("form") && stage.getAttribute("aria-busy") !== "true";
    if (isCutShort && state?.question && (next.progress?.asked ?? 0) > (state.progress?.asked ?? 0)) {
      remark = "That question was answered in another tab. You can change it under “Your answers”.";
    }
    state = next;
    isUnsent = false;
    if (hasMovedOn(next)) remember("answer", null);
    showState(next);
  } else {
    keepQuestion();
  }
  showNotice();
  showTools();
});
