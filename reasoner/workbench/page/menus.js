// Opening and exporting. A model that is opened gets a file of its own, so it never replaces the one at hand.
import { element, faultText, notify, offer } from "./dom.js";
import { addFile, work } from "./server.js";

const TABLE = /\.(csv|tsv|txt|dat|gz|xlsx?|ods|parquet|feather|dta|z?sav|xpt|sas7bdat)$/i;
const MODEL = /\.(dsep|dagitty|dag|dot|gv|gml|graphml|bif|net|xdsl|xml|mmd|lav|r|rmd|qmd|md|txt|csv|tsv|gz)$/i;
/** Each format, its words, and its ending. */
const EXPORTS = [
  ["svg", "Picture: SVG", "svg"],
  ["png", "Picture: PNG", "png"],
  ["pdf", "Picture: PDF", "pdf"],
  ["tikz", "Picture: TikZ", "tex"],
  ["mermaid", "Picture: Mermaid", "mmd"],
  ["html", "A live page", "html"],
  ["dagitty", "Model: dagitty", "dagitty"],
  ["dot", "Model: DOT", "dot"],
  ["graphml", "Model: GraphML", "graphml"],
  ["csv", "Model: edge list", "csv"],
  ["modelstring", "Model: bnlearn", "txt"],
  ["bif", "Model: BIF", "bif"],
];

/**
 * @param {any} reply
 * @returns {boolean} Whether it succeeded. Its error or its notes are shown.
 */
export function succeeded(reply) {
  if (reply.error || reply.notes?.length) notify(reply.error ? faultText(reply.error) : reply.notes.join("\n"));
  return !reply.error && !reply.cancelled;
}

export class Menus {
  /**
   * @param {Record<string, string>} examples
   * @param {(file: string) => void} open
   * @param {() => {file: string, text: string, question: string | null}} current
   * @param {(file: string) => void} addedTable
   */
  constructor(examples, open, current, addedTable) {
    this.examples = examples;
    this.open = open;
    const paste = /** @type {HTMLDialogElement} */ (document.getElementById("paste"));
    paste.addEventListener("close", () => {
      if (paste.returnValue === "open") this.convert("pasted", { text: paste.querySelector("textarea")?.value });
      paste.returnValue = "";
    });
    element("open").addEventListener("change", () => {
      const [kind, name] = JSON.parse(element("open").value);
      element("open").value = "";
      notify("");
      if (kind === "new") this.create("untitled", "");
      if (kind === "paste") paste.showModal();
      if (kind === "upload") this.upload((file) => this.openFile(file));
      if (kind === "example") this.create(name, examples[name]);
      if (kind === "file") this.openFile(name);
    });
    element("data").addEventListener("input", () => {
      if (element("data").value !== "/") return;
      element("data").value = "";
      this.upload(addedTable);
    });
    offer(element("export"), [["", "Export…"], ...EXPORTS.map(([format, words]) => /** @type {[string, string]} */ ([format, words]))]);
    element("export").addEventListener("change", async () => {
      const [format, , ending] = EXPORTS.find(([name]) => name === element("export").value) ?? [];
      const { file, text, question } = current();
      element("export").value = "";
      const reply = await work("panel", "export", { text, format, question });
      if (succeeded(reply)) download(`${stem(file)}.${ending}`, reply.content);
    });
  }

  /** @param {string[]} files Those of the folder. */
  list(files) {
    const choice = (/** @type {string} */ kind, /** @type {string} */ words, name = "") => /** @type {[string, string]} */ ([JSON.stringify([kind, name]), words]);
    offer(element("open"), [
      ["", "Open…"],
      choice("new", "A new model"),
      choice("paste", "Pasted text…"),
      choice("upload", "A file from elsewhere…"),
      ...files.filter((file) => MODEL.test(file)).map((file) => choice("file", file, file)),
      ...Object.keys(this.examples).map((name) => choice("example", `Example: ${name}`, name)),
    ]);
    const chosen = element("data").value;
    const tables = files.filter((file) => TABLE.test(file));
    offer(element("data"), [["", "Choose a table…"], ...tables.map((file) => /** @type {[string, string]} */ ([file, file])), ["/", "A file from elsewhere…"]]);
    if (element("data").value !== chosen) element("data").value = tables.includes(chosen) ? chosen : "";
  }

  /** @param {(file: string) => void} then Gets the name of the file's copy in the folder. */
  upload(then) {
    const input = element("upload");
    input.value = "";
    input.onchange = async () => {
      const reply = input.files?.length ? await addFile(input.files[0].name, input.files[0]) : { cancelled: true };
      if (succeeded(reply)) then(reply.file);
    };
    input.click();
  }

  /** @param {string} file */
  openFile(file) {
    if (/\.dsep$/i.test(file)) this.open(file);
    else this.convert(stem(file), { file });
  }

  /**
   * @param {string} name
   * @param {object} source
   */
  async convert(name, source) {
    const reply = await work("panel", "convert", source);
    if (succeeded(reply)) this.create(name, reply.text);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async create(name, text) {
    const reply = await addFile(`${name}.dsep`, text);
    if (succeeded(reply)) this.open(reply.file);
  }
}

/** @param {string} file */
function stem(file) {
  return file.split(".")[0] || "model";
}

/**
 * @param {string} name
 * @param {string} base64
 */
function download(name, base64) {
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
