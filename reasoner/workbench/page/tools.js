// What a click on the canvas does, and the form for the node or edge that is picked.
import { Canvas } from "./canvas.js";
import { element, make, offer } from "./dom.js";
import { same } from "./question.js";
import { EMPTY_VIEW } from "./types.js";

/** @type {[string, string][]} */
const ARROWS = [
  ["->", "→ cause"],
  ["<->", "↔ hidden cause"],
  ["--", "— undirected"],
  ["@->", "∘→"],
  ["@-@", "∘–∘"],
  ["@--", "∘—"],
];
const ROLES = ["exposure", "outcome", "adjusted", "latent", "selected"];
/** @type {Record<string, string>} */
const HINTS = {
  ask: "Click a node to condition on it, and again to let it go. Drag to move it. Double-click the background to add one.",
  select: "Click a node or an edge to rename, change or delete it.",
  connect: "Drag from the cause to its effect, or click one and then the other.",
};

export class Tools {
  /**
   * @param {(change: object) => Promise<boolean>} edit
   * @param {(name: string) => void} ask
   */
  constructor(edit, ask) {
    this.edit = edit;
    this.view = EMPTY_VIEW;
    /** @type {string | import("./types.js").Edge | null} A node's name, or an edge. */
    this.picked = null;
    /** @type {Set<string>} The names of new nodes that are not drawn yet. */
    this.beingAdded = new Set();
    this.canvas = new Canvas({
      node: (node) => (this.tool === "ask" ? ask(this.view.nodes[node].name) : this.pickNode(this.view.nodes[node].name)),
      edge: (edge) => this.pick(this.view.edges[edge]),
      background: () => this.pick(null),
      moved: (name, at) => this.editInPlace({ move: name, at }),
      add: (at) => this.addNode(at),
      isConnecting: () => this.tool === "connect",
      connected: (from, to) => this.connect(from, to),
    });
    for (const menu of ["arrow", "edge-arrow"]) offer(element(menu), ARROWS);
    for (const role of ROLES) {
      const box = make("input", { type: "checkbox", id: `role-${role}` });
      box.addEventListener("change", () => edit({ describe: this.picked, attributes: { [role]: element(box.id).checked } }));
      element("roles").append(make("label", {}, box, role), " ");
    }
    for (const radio of document.getElementsByName("tool")) radio.addEventListener("change", () => this.pick(null));
    element("arrow").addEventListener("change", () => this.use("connect"));
    element("add").addEventListener("click", () => this.addNode(this.canvas.freePlace()));
    element("fit").addEventListener("click", () => this.canvas.look(null));
    element("tidy").addEventListener("click", () => edit({ tidy: true }).then(() => this.canvas.look(null)));
    element("clear").addEventListener("click", () => this.use("ask"));
    element("delete").addEventListener("click", () => this.remove(this.picked));
    element("label").addEventListener("change", () => edit({ describe: this.picked, attributes: { label: element("label").value || false } }));
    element("name").addEventListener("change", async () => {
      const [from, to] = [String(this.picked), element("name").value.trim().normalize()];
      if (from === to) return;
      this.beingAdded.delete(from);
      this.picked = to; // At once, since the next edit may be asked for before this one is done.
      if (!(await this.editInPlace({ rename: from, to })) && this.picked === to) this.pick(from);
    });
    element("node-form").addEventListener("keydown", (event) => event.key === "Enter" && this.canvas.focus(this.picked));
    element("reverse").addEventListener("click", () => this.replaceEdge(([a, arrow, b]) => [b, arrow, a]));
    element("edge-arrow").addEventListener("change", () => this.replaceEdge(([a, , b]) => [a, element("edge-arrow").value, b]));
    element("canvas").addEventListener("keydown", (event) => {
      const { node, edge } = this.canvas.shapeAt(event);
      if (event.key === "Delete" || event.key === "Backspace") this.remove(this.view.nodes[node]?.name ?? this.view.edges[edge]);
      if (event.key === "n" && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        this.addNode(this.canvas.freePlace());
      }
      if (event.key === "Escape") this.pick(null);
    });
  }

  get tool() {
    return /** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked")).value;
  }

  /** @param {string} tool */
  use(tool) {
    /** @type {HTMLInputElement} */ (document.querySelector(`[name=tool][value=${tool}]`)).checked = true;
    this.pick(null);
  }

  /** @param {import("./types.js").View} view */
  show(view) {
    this.view = view;
    for (const { name } of view.nodes) this.beingAdded.delete(name);
    this.canvas.show(view);
    this.pick(this.picked);
  }

  /** @param {object} change */
  editInPlace(change) {
    this.canvas.hold();
    return this.edit(change);
  }

  /** @param {string} name */
  pickNode(name) {
    const from = this.picked;
    if (this.tool !== "connect" || typeof from !== "string") return this.pick(name);
    if (from === name) this.pick(null);
    else this.connect(from, name);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  connect(from, to) {
    this.pick(null);
    this.editInPlace({ connect: [from, element("arrow").value, to] });
  }

  /** @param {number[]} at */
  async addNode(at) {
    const names = new Set([...this.view.nodes.map((node) => node.name), ...this.beingAdded]);
    let number = 1;
    while (names.has(`v${number}`)) number++;
    const name = `v${number}`;
    this.beingAdded.add(name);
    this.use("select");
    // The form opens before the node is drawn, so that no letter of its name is missed.
    this.pick(name);
    element("name").value = name;
    element("name").focus();
    element("name").select();
    if (!(await this.editInPlace({ add: name, at }))) this.beingAdded.delete(name);
  }

  /** @param {string | import("./types.js").Edge | null | undefined} target */
  remove(target) {
    if (target) this.editInPlace(typeof target === "string" ? { delete: target } : { disconnect: target });
  }

  /** @param {(edge: import("./types.js").Edge) => import("./types.js").Edge} changed */
  replaceEdge(changed) {
    const edge = /** @type {import("./types.js").Edge} */ (this.picked);
    this.picked = changed(edge);
    this.editInPlace({ disconnect: edge, instead: this.picked });
  }

  /** @param {string | import("./types.js").Edge | null} target */
  pick(target) {
    this.picked = target;
    const coming = [...this.beingAdded].map((name) => ({ name, label: "", roles: /** @type {string[]} */ ([]) }));
    const node = [...this.view.nodes, ...coming].find(({ name }) => name === target);
    const edge = this.view.edges.find((one) => same(one, target));
    this.canvas.shapes(".node").forEach((shape, number) => shape.classList.toggle("picked", this.view.nodes[number] === node));
    this.canvas.shapes(".edge").forEach((shape, number) => shape.classList.toggle("picked", this.view.edges[number] === edge));
    const editsNode = Boolean(node) && this.tool === "select";
    element("node-form").hidden = !editsNode;
    element("edge-form").hidden = !edge;
    element("delete").hidden = !editsNode && !edge;
    element("hint").hidden = editsNode || Boolean(edge);
    element("hint").textContent = node ? `Now click what ${node.name} leads to.` : HINTS[this.tool];
    if (edge) {
      element("edge-name").textContent = edge.join(" ");
      element("edge-arrow").value = edge[1];
    }
    if (!node) return;
    for (const field of /** @type {const} */ (["name", "label"])) {
      if (document.activeElement !== element(field)) element(field).value = node[field];
    }
    for (const role of ROLES) element(`role-${role}`).checked = node.roles.includes(role);
  }
}
