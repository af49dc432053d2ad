// The Open dialog, and uploads. A model that is opened gets a file of its own, so it never replaces the one at hand.
import { dialog, element, faultText, make, notify, stem, succeeded } from "./dom.js";
import { addFile, work } from "./server.js";

const MODEL = /\.dsep$/i;
const MAY_HOLD_A_GRAPH = /\.(dagitty|dag|dot|gv|gml|graphml|bif|net|xdsl|xml|mmd|lav|r|rmd|qmd|md|txt|csv|tsv|gz)$/i;

/** @param {(file: string) => void} then Gets the name of the file's copy in the folder. */
export function upload(then) {
  const input = element("upload");
  input.value = "";
  input.onchange = async () => {
    const reply = input.files?.length ? await addFile(input.files[0].name, input.files[0]) : { cancelled: true };
    if (succeeded(reply)) then(reply.file);
  };
  input.click();
}

/**
 * @param {Record<string, string>} examples
 * @param {() => string[]} folderFiles
 * @param {(file: string) => void} open
 */
export function offerOpenings(examples, folderFiles, open) {
  const [box, paste] = [dialog("opening"), dialog("paste")];

  /** @type {(name: string, text: string) => Promise<void>} */
  const create = async (name, text) => {
    const reply = await addFile(`${name}.dsep`, text);
    if (succeeded(reply)) open(reply.file);
  };
  const openFile = async (/** @type {string} */ file) => {
    if (MODEL.test(file)) return open(file);
    const reply = await work("panel", "convert", { file });
    if (succeeded(reply)) create(stem(file), reply.text);
  };
  /** @type {(words: string, action: () => void) => HTMLElement} */
  const button = (words, action) => make("button", { type: "button", onclick: () => (box.close(), notify(""), action()) }, words);
  const fileButtons = (/** @type {RegExp} */ kind) => folderFiles().filter((file) => kind.test(file)).map((file) => button(file, () => openFile(file)));

  element("open").addEventListener("click", () => {
    element("openings").replaceChildren(
      ...group("Start from", [
        button("A new model", () => create("untitled", "")),
        button("Pasted text…", () => paste.showModal()),
        button("A file from elsewhere…", () => upload(openFile)),
      ]),
      ...group("Models in this folder", fileButtons(MODEL)),
      ...group("Other files here that may hold a graph", fileButtons(MAY_HOLD_A_GRAPH)),
      ...group("Examples", Object.entries(examples).map(([name, text]) => button(name, () => create(name, text)))),
    );
    box.showModal();
  });
  paste.addEventListener("close", async () => {
    if (paste.returnValue !== "open") return;
    paste.returnValue = "";
    const reply = await work("panel", "convert", { text: paste.querySelector("textarea")?.value });
    Object.assign(element("paste-problem"), { hidden: !reply.error, textContent: reply.error ? faultText(reply.error) : "" });
    if (reply.error) paste.showModal();
    else if (succeeded(reply)) create("pasted", reply.text);
  });
}

/**
 * @param {string} title
 * @param {HTMLElement[]} buttons
 */
function group(title, buttons) {
  return buttons.length ? [make("h2", {}, title), make("div", { className: "buttons" }, ...buttons)] : [];
}
