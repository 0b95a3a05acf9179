// The page's link to its server: the state that comes from it, and what goes back.

/**
 * @typedef {string | null} Value A whole number in decimal, or null where it is unknown.
 * @typedef {"yes" | "no" | "unknown"} Label
 * @typedef {{text: string, description: string}} Phrase
 * @typedef {{name: string, description: string, kind: string, values: string[], min: string,
 *   max: string}} Feature
 * @typedef {{value: Value, source: "open" | "premise" | "conclusion" | "forced"}} Prefill
 * @typedef {{id: string, heading: string, hint: string, yes: string, no: string}} Prompt
 * @typedef {Prompt & {kind: "case", values: Value[],
 *   closest?: {caption: string, values: Value[]}}} CaseQuestion
 * @typedef {Prompt & {kind: "rule" | "example", premise: Phrase[], conclusion: Phrase[],
 *   sentence: string, allowsUnknown: boolean, prefill: Prefill[]}} RuleQuestion
 * @typedef {{id: number, question: string, label: Label, example: string,
 *   isCase: boolean}} PastAnswer
 * @typedef {{premise: string[], conclusion: string[], confirmed: boolean}} Rule
 * @typedef {{specific: string | null, general: string[], hasMore: boolean, sizes: string[],
 *   isEstimate: boolean}} Concept
 * @typedef {{explanation: string, answers: PastAnswer[], given: string[]}} Clash
 * @typedef {{title: string, name: string, content: string}} Download
 * @typedef {{status: string, headline: string, statement: string, assumes: string[],
 *   notes: string[], clash: string[], downloads: Download[]}} Ending
 * @typedef {{stage: "asking" | "clash" | "review" | "ended", asked: number, saved: number,
 *   resume: string, history: PastAnswer[], rules?: Rule[], concept?: Concept, clash?: Clash,
 *   ending?: Ending}} Progress
 * @typedef {{version: string, conceptName: string, features: Feature[], learnerHasLeft: boolean,
 *   isSettled: boolean, question?: CaseQuestion | RuleQuestion, progress?: Progress}} State
 * @typedef {{question: string, label: Label, name?: string, values?: Value[]}} Answer
 * @typedef {{kind: "retract" | "change" | "stand" | "stop", answerId?: number,
 *   label?: Label}} Wish
 * @typedef {{reason: string, answerId?: number}} Objection
 * @typedef {"online" | "offline" | "replaced"} Connection
 * @typedef {{answer: (answer: Answer) => Promise<Objection | undefined>,
 *   wish: (wish: Wish) => void}} Actions
 */

const RETRY_MS = 500;

/** @param {string} action @param {object} body */
function post(action, body) {
  return fetch(action, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

/**
 * Notes that outlast a reload of this tab. A browser may forbid them, which only loses a draft.
 * @param {string} key
 */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // See recall().
  }
}

/**
 * Reports each new state, and each change of the connection, for as long as the page is open.
 * @param {(state: State | undefined, connection: Connection) => void} report
 */
export async function follow(report) {
  const tab = recall("tab") ?? crypto.randomUUID();
  remember("tab", tab);
  let version = "";
  for (;;) {
    /** @type {State | undefined} */
    let state;
    const status = await post("state", { tab, version })
      .then(async (response) => {
        if (response.status === 200) state = await response.json();
        return response.status;
      })
      .catch(() => 0);
    if (state) {
      version = state.version;
      report(state, "online");
      continue;
    }
    if (status !== 204) {
      version = "";
      report(undefined, status === 403 ? "replaced" : "offline");
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * Resolves to "lost" where the server was not reached, and to "stale" where the question has had
 * its answer already.
 * @param {Answer} answer
 * @returns {Promise<"taken" | "stale" | "lost" | Objection>}
 */
export async function sendAnswer(answer) {
  try {
    const response = await post("answer", answer);
    if (response.ok) return "taken";
    if (response.status === 409) return "stale";
    if (response.status === 403) return "lost";
    return response.status === 422 ? await response.json() : { reason: await response.text() };
  } catch {
    return "lost";
  }
}

/** Resolves to whether the wish went on to the learner. @param {Wish} wish */
export function sendWish(wish) {
  return post("wish", wish).then(
    (response) => response.ok,
    () => false,
  );
}
