// Keeps the page in step with the server's state, and sends what the person does.

import { byId, h, onSingleClick, replace } from "./dom.js";
import { showPanels } from "./panels.js";
import { clashCard, command, endingCard, showQuestion, waitingCard } from "./stage.js";
import { follow, recall, remember, sendAnswer, sendWish } from "./state.js";

/** @import {Actions, Answer, Connection, State} from "./state.js" */

/** The last question stays this long while the next is found, so that nothing flickers. */
const PATIENCE_MS = 400;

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

/** @type {Actions} */
const actions = {
  async answer(answer) {
    // A process may die between taking an answer and storing it. Then it asks again under the same
    // id, and gets this copy.
    remember("answer", answer);
    setBusy(true);
    const outcome = await sendAnswer(answer);
    isUnsent = outcome === "lost";
    showNotice();
    if (typeof outcome === "string") return undefined;
    remember("answer", null);
    setBusy(false);
    return outcome;
  },
  async wish(wish) {
    const before = state;
    setBusy(true);
    if (await sendWish(wish)) return;
    if (state === before) setBusy(false);
    showNotice("That did not reach the learner. Please try again.");
  },
};

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  stage.setAttribute("aria-busy", String(isBusy));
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
  if (question) {
    const number = progress && progress.asked + 1;
    stageOnce(`${question.kind} ${question.id} ${number}`, () =>
      showQuestion(question, { features, number }, actions, show),
    );
    stage.dataset.question = question.id;
    /** @type {Answer | null} */
    const given = recall("answer");
    if (given?.question === question.id) void actions.answer(given);
  } else if (clash && now.isSettled) {
    stageOnce(`clash ${JSON.stringify(clash)}`, () => show(clashCard(clash, actions)));
  } else if (progress && ending && now.isSettled) {
    stageOnce(`${progress.stage} ${JSON.stringify(ending)}`, () => show(endingCard(ending, progress, actions)));
  } else {
    showWaiting(now);
  }
}

/** @returns {string[]} What is wrong, if anything, and the command that mends it. */
function trouble() {
  const resume = state?.progress?.resume ?? "";
  if (state?.progress?.stage === "ended") return [];
  if (connection === "replaced") return ["This link has expired. Open the one that Querist printed last."];
  if (connection === "online" && !isUnsent && !state?.learnerHasLeft) return [];
  const cause = connection === "online" && !isUnsent ? "The learner has stopped." : "Querist is not running.";
  const kept = isUnsent ? "This tab holds your last answer, and the others are kept." : "Your answers are kept.";
  return [`${cause} ${kept} This page carries on by itself once you ${resume ? "run" : "start it again."}`, resume];
}

let noticed = "";

/** @param {string} [remark] Shown where nothing worse is wrong. */
function showNotice(remark = "") {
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
  byId("undo").toggleAttribute("disabled", !isLive || Boolean(isAhead) || !progress?.history.length);
  byId("finish").toggleAttribute("disabled", !(isLive && (progress || state?.question)));
  byId("finish").hidden = progress?.stage === "review";
}

/** @param {State} now */
function showState(now) {
  const { conceptName, progress } = now;
  document.title = conceptName ? `${conceptName} · Querist` : "Querist";
  byId("subject").textContent = conceptName && `Learning what makes ${conceptName}`;
  byId("counts").hidden = byId("side").hidden = !progress;
  byId("columns").classList.toggle("single", !progress);
  if (progress) {
    byId("asked").textContent = String(progress.asked);
    byId("saved").textContent = String(progress.saved);
    showPanels(progress, actions);
  }
  showStage(now); // Last, since moving the focus makes the browser lay out the page.
}

onSingleClick(byId("undo"), () =>
  actions.wish({ kind: "retract", answerId: state?.progress?.history.at(-1)?.id }),
);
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
  const isTyping = event.target instanceof Element && event.target.closest("input, select");
  if (isTyping && key !== "escape") return;
  for (const element of document.querySelectorAll("button")) {
    if (element.hidden || element.getAttribute("aria-keyshortcuts")?.toLowerCase() !== key) continue;
    event.preventDefault();
    return element.click();
  }
});

void follow((next, now) => {
  connection = now;
  if (next) {
    state = next;
    isUnsent = false;
    showState(next);
  } else {
    keepQuestion();
  }
  showNotice();
  showTools();
});
