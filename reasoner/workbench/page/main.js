// Keeps the text, the canvas and the answers in step. The text is the model; everything else follows from it.
import { SavedText, saveDrafts } from "./document.js";
import { element, faultText, notify, succeeded } from "./dom.js";
import { Editor, MODEL_PARTS } from "./editor.js";
import { offerExports } from "./exporting.js";
import { offerOpenings } from "./opening.js";
import { Panels } from "./panels.js";
import { HeldPlaces, placesOf } from "./places.js";
import { afterChange, afterClick, markedQuestion, spelled, withGiven } from "./question.js";
import { RulesPanel } from "./rules.js";
import { files, work } from "./server.js";
import { Tools } from "./tools.js";
import { EMPTY_VIEW } from "./types.js";
import { awaitVerdict, showAdjustment, showVerdict } from "./verdict.js";

const FOLLOW_DISK_MS = 1000;

const start = await files("start");
let model = new SavedText(start.folder, start.file, refresh);
/** @type {import("./panels.js").Setting} */
const shown = { text: "", view: EMPTY_VIEW, question: markedQuestion(EMPTY_VIEW), explanation: null };
/** @type {Promise<unknown>} */
let edits = Promise.resolve();
let held = new HeldPlaces();
/** @type {Map<string, string> | null} The folder's other files, as last seen. Answers may come from them. */
let otherStamps = null;

const editor = new Editor(element("model-editor"), MODEL_PARTS, (text) => {
  notify("");
  model.change(text, true);
});
const tools = new Tools(edit, (name) => {
  if (shown.view.nodes.find((node) => node.name === name)?.roles.includes("selected")) return;
  const { question } = shown;
  // Beliefs need no X or Y.
  ask(panels.tab === "Beliefs" ? withGiven(question, name, !question.given.includes(name)) : afterClick(question, name));
});
const panels = new Panels(() => shown, { markPaths: (paths) => tools.canvas.markPaths(paths ?? openPaths()), edit, ask });
const rules = new RulesPanel(start.folder, start.criteria, edit, refresh);
offerOpenings(start.examples, () => Object.keys(model.stamps), open);
offerExports(exported);

/**
 * Edits wait for each other, since each starts from the text that the last one left.
 * @param {object} change
 */
function edit(change) {
  notify("");
  const done = edits.then(async () => {
    const [target, text] = [model, model.text];
    const reply = await work("view", "edit", { text, change, places: held.of(text) });
    if (reply.text !== undefined && target.text !== text) reply.error = { cause: "the text changed meanwhile", mend: "Try again." };
    if (succeeded(reply)) {
      held.carryOver(text, reply.text, change, shown.text === text ? shown.view.nodes : []);
      target.change(reply.text);
    }
    if (reply.error || reply.text === text) refresh();
    return !reply.error;
  });
  edits = done;
  return done;
}

/** While the text has a fault, the last good picture stays. */
async function refresh() {
  const { text } = model;
  editor.show(text);
  element("undo").disabled = !model.past.length;
  element("redo").disabled = !model.future.length;
  awaitVerdict();
  const reply = await work("view", "view", { text, places: held.of(text) });
  if (reply.cancelled) return;
  const fault = reply.error ?? reply.fault;
  editor.mark(fault?.file === "<text>" ? fault : null);
  element("problem").textContent = fault ? faultText(fault) : reply.notes.join("\n");
  element("problem").hidden = !element("problem").textContent;
  element("problem").className = fault ? "error" : "";
  element("canvas").classList.toggle("stale", Boolean(reply.error));
  if (reply.error) {
    tools.show(shown.view);
    showAnswer();
    if (!shown.view.nodes.length) panels.refresh();
    return;
  }
  const question = afterChange(shown.question, shown.view, reply);
  Object.assign(shown, { text, view: reply, explanation: null });
  tools.show(reply);
  rules.show(reply.rules, Object.keys(model.stamps)).then(() => rules.editor.mark(fault?.file?.endsWith(".lp") ? fault : null));
  await ask(question);
}

/** @param {import("./types.js").Question} question */
async function ask(question) {
  shown.question = question;
  awaitVerdict();
  tools.canvas.markNodes(question, []);
  const isWhole = question.x.length > 0 && question.y.length > 0;
  const reply = isWhole ? await work("answer", "explain", { text: shown.text, ...question }) : {};
  if (reply.cancelled || shown.question !== question) return;
  shown.explanation = reply.verdict ? reply : null;
  const prompt = `Is X independent of Y? With Condition, click a node to make it ${question.x.length ? "Y" : "X"}.`;
  showVerdict(reply.verdict ?? (isWhole ? `No answer: ${reply.error.cause}.` : prompt), Boolean(reply.separated));
  showAnswer();
  const rest = shown.explanation?.lists.some((list) => list.hasMore) ? showMorePaths(question) : null;
  await Promise.all([rest, showAdjustment(shown), panels.refresh()]);
}

/** @param {import("./types.js").Question} question */
async function showMorePaths(question) {
  const { explanation } = shown;
  const reply = await work("panel", "open_paths", { text: shown.text, ...question });
  if (!reply.lists || !explanation || shown.explanation !== explanation) return;
  explanation.lists = reply.lists;
  showAnswer();
  panels.refreshPaths();
}

function openPaths() {
  return shown.explanation?.lists.flatMap((list) => list.paths) ?? [];
}

function showAnswer() {
  tools.canvas.markNodes(shown.question, shown.explanation?.blockers ?? []);
  tools.canvas.markPaths(openPaths());
  element("partly-marked").hidden = !shown.explanation?.lists.some((list) => list.hasMore);
}

/** @returns {import("./exporting.js").Current} */
function exported() {
  const { x, y, given } = spelled(shown.question, shown.view);
  const separation = shown.explanation && `${x} _||_ ${y} | ${given}`;
  return { file: model.file, text: model.text, places: placesOf(shown.view.nodes), questions: panels.pictureQuestions(), separation };
}

/** @param {string} file */
async function open(file, ifAbsent = "") {
  if (model.isUnsaved) await model.sync();
  const opened = new SavedText(start.folder, file, refresh);
  const error = await opened.open(ifAbsent);
  if (error) return notify(faultText(error));
  model = opened;
  held = new HeldPlaces();
  Object.assign(shown, { view: EMPTY_VIEW, question: markedQuestion(EMPTY_VIEW), explanation: null });
  showFileName();
  tools.use("ask");
  tools.canvas.window = null;
  await Promise.all([refresh(), followDisk()]);
}

function showFileName() {
  location.hash = encodeURIComponent(model.file);
  document.title = `${model.file} – reasoner`;
  element("file").value = model.file;
}

async function followDisk() {
  await Promise.all([model.sync(), rules.file?.sync()]);
  panels.data.list(Object.keys(model.stamps));
  const isRead = (/** @type {string} */ file) => file.endsWith(".lp") || file === panels.data.file || model.text.includes(file);
  const [before, now] = [otherStamps, Object.entries(model.stamps).filter(([file]) => file !== model.file)];
  otherStamps = new Map(now);
  if (before && now.some(([file, stamp]) => before.get(file) !== stamp && isRead(file))) {
    panels.data.forget();
    refresh();
  }
}

/** @param {SavedText | null} file */
function step(file, isRedo = false) {
  notify("");
  file?.step(isRedo);
}

element("file").addEventListener("change", async () => {
  const error = await model.rename(`${element("file").value.trim().replace(/\.dsep$/i, "")}.dsep`);
  notify(error ? faultText(error) : "");
  showFileName();
});
element("undo").addEventListener("click", () => step(model));
element("redo").addEventListener("click", () => step(model, true));
element("clear").addEventListener("click", () => (tools.use("ask"), ask(markedQuestion(EMPTY_VIEW))));
element("notice").querySelector("button")?.addEventListener("click", () => notify(""));
addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const isInAField = event.target instanceof Element && event.target.matches("input:not([type]), dialog textarea");
  if (!["z", "y", "s"].includes(key) || isInAField) return;
  event.preventDefault();
  if (key === "s") model.sync();
  else step(event.target === rules.editor.area ? rules.file : model, key === "y" || event.shiftKey);
});
addEventListener("pagehide", () => [model, rules.file].forEach((file) => file?.flush()));
addEventListener("beforeunload", (event) => {
  if (element("saved").textContent?.startsWith("not saved")) event.preventDefault();
});

if (start.error) notify(faultText(start.error));
if (start.note) notify(start.note);
await saveDrafts(start.folder);
const wanted = decodeURIComponent(location.hash.slice(1)) || start.file;
await open(wanted, wanted === start.file ? start.text : "");
setInterval(followDisk, FOLLOW_DISK_MS);
