// Keeps the text, the canvas and the answers in step. The text is the model; everything else follows from it.
import { Answering } from "./answering.js";
import { SavedText, saveDrafts } from "./document.js";
import { element, faultText, notify, succeeded } from "./dom.js";
import { Editor, MODEL_PARTS } from "./editor.js";
import { offerExports } from "./exporting.js";
import { offerOpenings } from "./opening.js";
import { HeldPlaces } from "./places.js";
import { RulesPanel } from "./rules.js";
import { files, work } from "./server.js";
import { Tools } from "./tools.js";

const FOLLOW_DISK_MS = 1000;

const start = await files("start");
let model = new SavedText(start.folder, start.file, refresh, showStatus);
/** @type {Promise<unknown>} */
let edits = Promise.resolve();
let held = new HeldPlaces();
/** @type {Record<string, string>} Of the files that the model loads, and its rule files, as they were drawn. */
let stamps = {};
const otherTabs = new BroadcastChannel(`reasoner ${start.folder}`);

const editor = new Editor(element("model-editor"), MODEL_PARTS, (text) => {
  notify("");
  model.change(text, true);
});
const tools = new Tools(edit, (name) => answering.clicked(name));
/** @type {Answering} */
const answering = new Answering(tools.canvas, edit);
const { shown, panels } = answering;
const rules = new RulesPanel(start.folder, start.criteria, edit, refresh, showStatus);
offerOpenings(start.examples, () => model.neighbours, open);
offerExports(() => model, panels);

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
  answering.textChanged();
  stamps = {};
  const reply = await work("view", "view", { text, places: held.of(text) });
  if (reply.cancelled) return;
  stamps = reply.stamps ?? {};
  const fault = reply.error ?? reply.fault;
  editor.mark(fault?.file === "<text>" ? fault : null);
  element("problem").textContent = fault ? faultText(fault) : reply.notes.join("\n");
  element("problem").hidden = !element("problem").textContent;
  element("problem").className = fault ? "error" : "";
  element("canvas").classList.toggle("stale", Boolean(reply.error));
  if (reply.error) {
    tools.show(shown.view);
    answering.mark();
    if (!shown.view.nodes.length) panels.refresh();
    return;
  }
  // The question goes first, so that it is answered while the graph is being drawn.
  const answered = answering.follow(text, reply);
  tools.show(reply);
  answering.mark();
  rules.show(reply.rules, model.neighbours).then(() => rules.editor.mark(fault?.file?.endsWith(".lp") ? fault : null));
  await answered;
}

/** @param {string} file */
async function open(file, ifAbsent = "") {
  if (model.isUnsaved) await model.sync();
  const opened = new SavedText(start.folder, file, refresh, showStatus);
  const error = await opened.open(ifAbsent);
  if (error) return notify(faultText(error));
  model = opened;
  held = new HeldPlaces();
  answering.forgetModel();
  showFileName();
  tools.use("ask");
  tools.canvas.heldView = null;
  await Promise.all([refresh(), followDisk()]);
}

function showFileName() {
  location.hash = encodeURIComponent(model.file);
  document.title = `${model.file} – reasoner`;
  element("file").value = model.file;
}

function showStatus() {
  element("saved").textContent = model.status ?? rules.file?.status ?? (model.revision ? "saved" : "saved once you change it");
}

async function followDisk() {
  const wasOffline = Boolean(model.failure);
  await Promise.all([model.sync(), rules.file?.sync()]);
  panels.data.list(model.neighbours);
  const watched = { ...stamps, ...panels.data.stamps };
  const isBack = wasOffline && !model.failure;
  if (isBack || (Object.keys(watched).length && (await files("compare", { stamps: watched })).hasChanged)) {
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
  const [from, name] = [model.file, element("file").value.trim().replace(/\.dsep$/i, "")];
  const error = name && `${name}.dsep` !== from ? await model.rename(`${name}.dsep`) : null;
  notify(error ? faultText(error) : "");
  otherTabs.postMessage({ from, to: model.file });
  showFileName();
});
otherTabs.addEventListener("message", ({ data: { from, to } }) => {
  if (model.file !== from) return;
  model.file = to;
  showFileName();
});
element("undo").addEventListener("click", () => step(model));
element("redo").addEventListener("click", () => step(model, true));
element("notice").querySelector("button")?.addEventListener("click", () => notify(""));
addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const isInAField = event.target instanceof Element && event.target.matches("input:not([type]), dialog *");
  if (!["z", "y", "s"].includes(key) || isInAField) return;
  event.preventDefault();
  if (key === "s") model.sync();
  else step(event.target === rules.editor.area ? rules.file : model, key === "y" || event.shiftKey);
});
addEventListener("pagehide", () => [model, rules.file].forEach((file) => file?.flush()));
addEventListener("beforeunload", (event) => {
  if ([model, rules.file].some((file) => file?.isUnsaved && file.failure)) event.preventDefault();
});

if (start.error) notify(faultText(start.error));
if (start.note) notify(start.note);
await saveDrafts(start.folder);
const wanted = decodeURIComponent(location.hash.slice(1)) || start.file;
await open(wanted, wanted === start.file ? start.text : "");
setInterval(followDisk, FOLLOW_DISK_MS);
