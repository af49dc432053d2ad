// A text file that saves itself, follows the disk, and has an undo history. Unsaved text is also kept in the browser.
import { notify } from "./dom.js";
import { files } from "./server.js";

const SAVE_AFTER_MS = 400;
const ONE_UNDO_MS = 700;

/**
 * A draft is what a page could not save: it was closed first, or its server had stopped.
 * @param {string} folder
 */
export async function saveDrafts(folder) {
  const notes = [];
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(draftPrefix(folder)))) {
    const draft = JSON.parse(localStorage[key]);
    const saved = await files("save", draft);
    if (saved.error) notes.push(`Your unsaved text of ${draft.file} is still only in this browser: ${saved.error.cause}.`);
    else localStorage.removeItem(key);
    if (saved.copy) notes.push(`${draft.file} had changed, so your unsaved text from before is in ${saved.copy}.`);
    else if (!saved.error) notes.push(`The text that this browser kept of ${draft.file} is saved now.`);
  }
  if (notes.length) notify(notes.join("\n"));
}

/** @param {string} folder */
function draftPrefix(folder) {
  return `reasoner ${JSON.stringify(folder)} `;
}

export class SavedText {
  /**
   * @param {string} folder
   * @param {string} file
   * @param {() => void} onChange
   * @param {() => void} onStatus
   */
  constructor(folder, file, onChange, onStatus) {
    this.onStatus = onStatus;
    this.file = file;
    this.onChange = onChange;
    this.text = this.savedText = this.revision = "";
    /** @type {string[]} */
    this.past = [];
    /** @type {string[]} */
    this.future = [];
    /** @type {string[]} The folder's files, as last seen. */
    this.neighbours = [];
    /** Why the last exchange with the server failed, if it did. */
    this.failure = "";
    /** Whether the file has gone from the disk, so that this is its last copy. */
    this.isOrphan = false;
    this.key = draftPrefix(folder) + crypto.randomUUID();
    this.lastTyped = this.timer = 0;
    this.busy = Promise.resolve();
  }

  /** @param {string} ifAbsent The text to show if there is no such file yet. */
  async open(ifAbsent = "") {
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
    this.onStatus();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sync(), SAVE_AFTER_MS);
    this.onChange();
  }

  keepDraft() {
    try {
      if (this.isUnsaved || this.isOrphan) localStorage.setItem(this.key, JSON.stringify(this.draft));
      else localStorage.removeItem(this.key);
    } catch {
      // The browser has no room. The page still warns before it is closed with unsaved text.
    }
  }

  get draft() {
    return { file: this.file, text: this.text, revision: this.revision, writer: this.key };
  }

  /** Null if there is nothing to tell. */
  get status() {
    if (this.failure) return `${this.isUnsaved ? "not saved, but kept in this browser: " : ""}${this.failure}`;
    if (this.isUnsaved) return "saving…";
    return this.isOrphan ? `${this.file} is gone, and kept in this browser` : null;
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
    const reply = await (isUnsaved ? files("save", this.draft) : files("read", { file }));
    this.failure = reply.error?.cause ?? "";
    if (reply.error) return this.onStatus();
    this.neighbours = reply.files ?? this.neighbours;
    const hasChangedElsewhere = reply.revision && reply.revision !== revision && reply.text !== text;
    // Text that was typed meanwhile keeps the old revision, so that its own save finds the clash.
    if (hasChangedElsewhere && this.text !== text) return;
    if (revision && !reply.revision) notify(`${file} was moved or deleted. It is written again at your next change, or when the page is next opened.`);
    this.isOrphan = !reply.revision && (this.isOrphan || Boolean(revision));
    this.revision = reply.revision;
    this.savedText = hasChangedElsewhere ? reply.text : text;
    if (hasChangedElsewhere) this.change(reply.text);
    if (reply.copy) notify(`${file} was changed elsewhere, and that is what is shown. Your text is in ${reply.copy}; Undo brings it back.`);
    this.keepDraft();
    this.onStatus();
  }

  /**
   * @param {string} to
   * @returns {Promise<import("./types.js").Fault | undefined>} Why not, if it fails.
   */
  rename(to) {
    const renamed = this.sync().then(async () => {
      const { error } = await files("rename", { file: this.file, to, text: this.text });
      if (!error) this.file = to;
      return error;
    });
    this.busy = renamed.then(() => {});
    return renamed;
  }

  /** A last try, as the page closes. */
  flush() {
    if (this.isUnsaved) files("save", this.draft, true);
  }
}
