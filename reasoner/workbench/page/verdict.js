// The lines above the tabs.
import { element } from "./dom.js";
import { markedQuestion } from "./question.js";
import { work } from "./server.js";

/** The old answer must not pass for the new one while that is worked out. */
export function awaitVerdict() {
  element("headline").className = "stale";
}

/**
 * @param {string} words
 * @param {boolean} isSeparated
 */
export function showVerdict(words, isSeparated) {
  element("headline").className = "";
  element("verdict").textContent = words;
  element("verdict").className = isSeparated ? "separated" : "";
}

/**
 * Where X and Y are the exposure and the outcome, what matters most is whether their effect is free of bias.
 * @param {import("./panels.js").Setting} setting
 */
export async function showAdjustment(setting) {
  const [{ text, view, question, explanation }, line] = [setting, element("adjustment")];
  const marked = markedQuestion(view);
  const isOfTheEffect = explanation && JSON.stringify([marked.x, marked.y]) === JSON.stringify([question.x, question.y]);
  line.classList.add("stale");
  const reply = isOfTheEffect ? await work("answer", "adjustment", { text, ...question }) : {};
  if (reply.cancelled || setting.question !== question) return;
  line.className = reply.valid ? "valid" : "";
  if (reply.valid === undefined) line.textContent = "";
  else if (question.given.length) line.textContent = `The given set is ${reply.valid ? "valid" : "not valid"} for the total effect.`;
  else line.textContent = reply.valid ? "The total effect needs no adjustment." : "Without adjustment, the estimate may be biased.";
}
