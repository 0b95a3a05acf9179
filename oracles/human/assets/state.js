// The page's link to its server: the state that comes from it, and what goes back.

/**
 * @typedef {string | null} Value A whole number in decimal, or null where it is unknown.
 * @typedef {"yes" | "no" | "unknown"} Label
 * @typedef {{text: string, description: string}} Phrase
 * @typedef {{name: string, description: string, kind: string, values: string[], min: string,
 *   max: string, isNumeric: boolean}} Feature
 * @typedef {{value: Value, source: "open" | "premise" | "conclusion" | "forced"}} Prefill
 * @typedef {{id: string, heading: string, hint: string, yes: string, no: string}} Prompt
 * @typedef {Prompt & {kind: "case" | "combination" | "range", values: Value[], spans: string[],
 *   closest?: {caption: string, values: Value[]}}} CaseQuestion
 * @typedef {{premise: Phrase[], conclusion: Phrase[], isChoice: boolean, sentence: string}} RuleWords
 * @typedef {Prompt & RuleWords & {kind: "constraint"}} ConstraintQuestion
 * @typedef {{name: string, values: Value[]}} Example
 * @typedef {Prompt & RuleWords & Example & {kind: "rule" | "example", allowsUnknown: boolean,
 *   prefill: Prefill[], rows: Example[]}} RuleQuestion
 * @typedef {CaseQuestion | ConstraintQuestion | RuleQuestion} Question
 * @typedef {{id: number, question: string, label: Label, example: string, giver: string,
 *   isCase: boolean, hasExample: boolean}} PastAnswer
 * @typedef {{premise: string[], conclusion: string[], isChoice: boolean, sentence: string,
 *   standing: "confirmed" | "known" | "unconfirmed", canBeOverruled: boolean}} Rule
 * @typedef {{specific: string | null, general: string[], hasMore: boolean, sizes: string[],
 *   isEstimate: boolean, remark: string}} Concept
 * @typedef {{heading: string, explanation: string, answers: PastAnswer[], given: string[],
 *   rule?: RuleWords, sides?: {heading: string, ids: number[]}[]}} Clash
 * @typedef {{title: string, lines: string[]}} Part
 * @typedef {{name: string, label: Label, source: string, values: string}} PoolRow
 * @typedef {{title: string, use: string, name: string, content: string}} Download
 * @typedef {{status: string, isSuccess: boolean, headline: string, statement: string,
 *   remarks: string[], concept: Part, parts: Part[], rows: PoolRow[], canLookFurther: boolean,
 *   downloads: Download[]}} Ending
 * @typedef {{stage: "asking" | "clash" | "review" | "ended", asked: number, saved: number,
 *   resume: string, giver: string, outlook: string, undo: string, takesStatements: boolean,
 *   history: PastAnswer[], rules?: Rule[], blindSpot?: string, concept?: Concept, clash?: Clash,
 *   ending?: Ending}} Progress
 * @typedef {{version: string, conceptName: string, features: Feature[], learnerHasLeft: boolean,
 *   isSettled: boolean, restart: string, question?: Question, progress?: Progress}} State
 * @typedef {{question: string, label: Label, name?: string, values?: Value[]}} Answer
 * @typedef {{ranges: string[][][], comparison?: string[]}} Statement
 * @typedef {Partial<Statement> & {kind: "retract" | "change" | "edit" | "state" | "settle" | "label" |
 *   "further" | "undo" | "stand" | "stop", answerId?: number, label?: Label, name?: string,
 *   values?: Value[], rule?: string, row?: number}} Wish
 * @typedef {{reason: string, answerId?: number}} Objection
 * @typedef {{status: "taken" | "stale" | "lost" | "refused", objection?: Objection}} Outcome
 * @typedef {"online" | "offline" | "replaced"} Connection
 * @typedef {{answer: (answer: Answer) => Promise<Objection | undefined>,
 *   wish: (wish: Wish) => Promise<Objection | undefined>, edit: (answerId: number) => void,
 *   state: () => void}} Actions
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
 * The outcome is "lost" where the server was not reached, and "stale" where the page was out of date.
 * @param {"answer" | "wish"} action
 * @param {Answer | Wish} body
 * @returns {Promise<Outcome>}
 */
export async function send(action, body) {
  try {
    const response = await post(action, body);
    if (response.ok) return { status: "taken" };
    if (response.status === 403) return { status: "lost" };
    const text = await response.text();
    if (response.status === 409) return { status: "stale", objection: text ? JSON.parse(text) : undefined };
    return { status: "refused", objection: response.status === 422 ? JSON.parse(text) : { reason: text } };
  } catch {
    return { status: "lost" };
  }
}

/**
 * The sentence that this form would store, or the reason why it cannot be read.
 * @param {Statement} statement
 * @returns {Promise<{sentence?: string, reason?: string}>}
 */
export function preview(statement) {
  return post("preview", statement)
    .then((response) => response.json())
    .catch(() => ({ reason: "Querist cannot read the rule just now, since it is not running." }));
}

/**
 * The question that an earlier example answered, with that example filled in.
 * @param {number} answerId
 * @returns {Promise<RuleQuestion | undefined>}
 */
export function fetchExample(answerId) {
  return post("example", { answerId })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
}
