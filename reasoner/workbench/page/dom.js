// Small helpers for the page. A user's words are only ever set as text.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement & HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElement}
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Fill a menu, unless it holds these already: to fill one that is open would close it.
 * @param {HTMLElement} menu
 * @param {[string, string][]} choices Each one's value and words.
 */
export function offer(menu, choices) {
  if (menu.dataset.choices === JSON.stringify(choices)) return;
  menu.dataset.choices = JSON.stringify(choices);
  menu.replaceChildren(...choices.map(([value, words]) => make("option", { value }, words)));
}

/** @param {import("./types.js").Fault} fault */
export function faultText({ cause, mend, file, line }) {
  const where = line && file !== "<question>" ? `${file === "<text>" ? "Line" : `${file}, line`} ${line}: ` : "";
  return inPageWords(`${where}${cause}\n${mend}`.trim());
}

/** @param {string} message One that may name an option of the command line. */
export function inPageWords(message) {
  return message.replaceAll("use --rules ", "choose under Rules: ");
}

/** @param {string} words Empty to hide the notice. */
export function notify(words) {
  element("notice").hidden = !words;
  /** @type {Element} */ (element("notice").firstElementChild).textContent = words;
}

/**
 * @param {any} reply
 * @returns {boolean} Whether it succeeded. Its error or its notes are shown.
 */
export function succeeded(reply) {
  if (reply.error || reply.notes?.length) notify(reply.error ? faultText(reply.error) : reply.notes.join("\n"));
  return !reply.error && !reply.cancelled;
}

/** @param {string} id */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (document.getElementById(id));
}

/** @param {string} file */
export function stem(file) {
  return file.replace(/\.[^.]*(\.gz)?$/i, "") || "model";
}
