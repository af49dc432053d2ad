// A text file that saves itself, follows the disk, and has an undo history. Unsaved text is also kept in the browser.
import { element, notify } from "./dom.js";
import { files } from "./server.js";

const SAVE_AFTER_MS = 400;
const ONE_UNDO_MS = 700;

export class SavedText {
  /**
   * @param {string} folder
   * @param {string} file
   * @param {() => void} onChange
   */
  constructor(folder, file, onChange) {
    this.file = file;
    this.onChange = onChange;
    this.text = this.savedText = this.revision = "";
    /** @type {string[]} */
    this.past = [];
    /** @type {string[]} */
    this.future = [];
    /** @type {string[]} The folder's other files, as last seen. */
    this.neighbours = [];
    this.prefix = `reasoner ${JSON.stringify([folder, file])} `;
    this.key = this.prefix + crypto.randomUUID();
    this.lastTyped = this.timer = 0;
    this.busy = Promise.resolve();
  }

  /** @param {string} ifAbsent The text to show if there is no such file yet. */
  async open(ifAbsent = "") {
    // A draft is what a page could not save: it was closed first, or its server had stopped.
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(this.prefix))) {
      const saved = await files("save", { file: this.file, ...JSON.parse(localStorage[key]) });
      if (!saved.error) localStorage.removeItem(key);
      if (saved.copy) notify(`${this.file} had changed, so your unsaved text from before is in ${saved.copy}.`);
    }
    const found = await files("read", { file: this.file });
    if (found.error) return found.error;
    this.text = this.savedText = found.revision ? found.text : ifAbsent;
    this.revision = found.revision;
    this.neighbours = found.files;
    return null;
  }

  /** @param {string} text */
  change(text, isTyped = false) {
    if (text === this.text) return;
    if (!isTyped || Date.now() - this.lastTyped > ONE_UNDO_MS) this.past.push(this.text);
    this.lastTyped = isTyped ? Date.now() : 0;
    this.future = [];
    this.set(text);
  }

  /** @param {boolean} isRedo */
  step(isRedo) {
    const [from, to] = isRedo ? [this.future, this.past] : [this.past, this.future];
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.lastTyped = 0;
    this.set(text);
  }

  /** @param {string} text */
  set(text) {
    this.text = text;
    this.keepDraft();
    element("saved").textContent = "saving…";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sync(), SAVE_AFTER_MS);
    this.onChange();
  }

  keepDraft() {
    try {
      if (this.isUnsaved) localStorage.setItem(this.key, JSON.stringify({ text: this.text, revision: this.revision }));
      else localStorage.removeItem(this.key);
    } catch {
      // The browser has no room. The page still warns before it is closed with unsaved text.
    }
  }

  get isUnsaved() {
    return this.text !== this.savedText;
  }

  /** Save the text if it has changed, and otherwise follow the disk. Calls wait for each other. */
  sync() {
    return (this.busy = this.busy.then(() => this.exchange()));
  }

  async exchange() {
    const { file, text, revision, isUnsaved } = this;
    const reply = await (isUnsaved ? files("save", { file, text, revision }) : files("read", { file }));
    if (reply.error) {
      element("saved").textContent = `${this.isUnsaved ? "not saved, but kept in this browser: " : ""}${reply.error.cause}`;
      return;
    }
    this.neighbours = reply.files ?? this.neighbours;
    const hasChangedElsewhere = reply.revision && reply.revision !== revision && (reply.copy || !isUnsaved);
    // Text that was typed meanwhile keeps the old revision, so that its own save finds the clash.
    if (hasChangedElsewhere && this.text !== text) return;
    this.revision = reply.revision;
    this.savedText = hasChangedElsewhere ? reply.text : text;
    if (hasChangedElsewhere) this.change(reply.text);
    if (reply.copy) notify(`${file} was changed elsewhere, and that is what is shown. Your text is in ${reply.copy}; Undo brings it back.`);
    this.keepDraft();
    element("saved").textContent = this.isUnsaved ? "saving…" : this.revision ? "saved" : "saved once you change it";
  }

  /** A last try, as the page closes. */
  flush() {
    if (this.isUnsaved) files("save", { file: this.file, text: this.text, revision: this.revision }, true);
  }
}
