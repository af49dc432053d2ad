// The drawing: pointing, dragging, keys, panning and zooming. It reports what the user did, and changes no model.
import { element } from "./dom.js";
import { connecting, moving, panning } from "./dragging.js";

const DRAG_PIXELS = 4;
const NUDGE = 15;
const QUICK_PRESS_MS = 600;
const LEAST_VIEW = [620, 460];
/** @type {Record<string, string>} A node that plays its marked role needs only one word for that. */
const ROLE_OF_PART = { X: "exposure", Y: "outcome", given: "adjusted" };
/** @type {Record<string, [number, number]>} */
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Listener
 * @property {(node: number) => void} node
 * @property {(edge: number) => void} edge
 * @property {() => void} background
 * @property {(name: string, at: number[]) => void} moved
 * @property {() => boolean} isConnecting
 * @property {(from: string, to: string) => void} connected
 * @property {(at: number[]) => void} add
 */

export class Canvas {
  /** @param {Listener} listener */
  constructor(listener) {
    this.box = element("canvas");
    this.listener = listener;
    /** @type {import("./types.js").GraphNode[]} */
    this.nodes = [];
    /** @type {import("./types.js").Edge[]} */
    this.edges = [];
    /** @type {number[] | null} Where the user has looked, or worked; null fits the whole graph. */
    this.heldView = null;
    /** @type {{name: string, at: number[], time: number} | null} */
    this.nudged = null;
    this.box.addEventListener("pointerdown", (event) => this.press(event));
    this.box.addEventListener("keydown", (event) => this.key(event));
    this.box.addEventListener("wheel", (event) => this.zoom(event), { passive: false });
    this.box.addEventListener("dblclick", (event) => {
      if (!(/** @type {Element} */ (event.target).closest(".node, .edge"))) listener.add(this.pointAt(event));
    });
  }

  get svg() {
    return /** @type {SVGSVGElement} */ (this.box.firstElementChild);
  }

  /** @param {".node" | ".edge"} kind */
  shapes(kind) {
    return [.../** @type {NodeListOf<SVGGElement>} */ (this.box.querySelectorAll(kind))];
  }

  /** @param {import("./types.js").View} view Its SVG is the server's, in which every name is escaped. */
  show(view) {
    const focused = this.nodes[this.shapes(".node").findIndex((shape) => shape === document.activeElement)]?.name;
    const hadFocus = this.box.contains(document.activeElement);
    this.nodes = view.nodes;
    this.edges = view.edges;
    this.box.innerHTML = view.svg || '<svg id="drawing" viewBox="0 0 1 1"></svg>';
    this.whole = (this.svg.getAttribute("viewBox") ?? "").split(" ").map(Number);
    this.shapes(".edge").forEach((shape, edge) => {
      shape.setAttribute("tabindex", "0");
      shape.setAttribute("role", "button");
      shape.setAttribute("aria-label", view.edges[edge].join(" "));
    });
    if (hadFocus) this.focus(focused);
    this.look(this.heldView);
  }

  /** @param {unknown} name That of a node. If there is none such, the keys still go to the canvas. */
  focus(name) {
    (this.shapes(".node")[this.nodes.findIndex((node) => node.name === name)] ?? this.box).focus();
  }

  /** @param {number[] | null} heldView */
  look(heldView) {
    this.heldView = heldView;
    const [x, y, width, height] = this.whole ?? [0, 0, 1, 1];
    const [wide, high] = [Math.max(width, LEAST_VIEW[0]), Math.max(height, LEAST_VIEW[1])];
    this.visible = heldView ?? [x - (wide - width) / 2, y - (high - height) / 2, wide, high];
    this.svg.setAttribute("viewBox", this.visible.join(" "));
  }

  /** Keep the view as it is, so that nothing jumps under the pointer after an edit. */
  hold() {
    this.heldView = this.visible ?? null;
  }

  /** A place in view for a new node, as far from the others as can be. */
  freePlace() {
    const [x, y, width, height] = this.visible ?? [0, 0, ...LEAST_VIEW];
    const shares = [0.5, 0.3, 0.7, 0.12, 0.88];
    const places = shares.flatMap((across) => shares.map((down) => [x + across * width, y + down * height]));
    const room = (/** @type {number[]} */ place) => Math.min(200, ...this.nodes.map(({ at }) => Math.hypot(at[0] - place[0], at[1] - place[1])));
    return places.reduce((best, place) => (room(place) > room(best) ? place : best));
  }

  /** @param {MouseEvent} event */
  pointAt(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return [point.x, point.y];
  }

  /** @param {Event} event */
  shapeAt(event) {
    const shape = /** @type {SVGGElement} */ (/** @type {Element} */ (event.target).closest(".node, .edge"));
    return { shape, node: this.shapes(".node").indexOf(shape), edge: this.shapes(".edge").indexOf(shape) };
  }

  /** @param {{node: number, edge: number}} target */
  activate({ node, edge }) {
    if (node >= 0) this.listener.node(node);
    else if (edge >= 0) this.listener.edge(edge);
    else this.listener.background();
  }

  /** @param {PointerEvent} down A press is a click, unless it moves: then it is a drag. */
  press(down) {
    if (down.button !== 0) return;
    const target = this.shapeAt(down);
    const start = this.pointAt(down);
    const gesture = new AbortController();
    const options = { signal: gesture.signal };
    /** @type {import("./dragging.js").Drag | null} */
    let drag = null;
    const move = (/** @type {PointerEvent} */ event) => {
      if (!drag && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < DRAG_PIXELS) return;
      if (target.node < 0) drag ??= panning(this, start);
      else drag ??= this.listener.isConnecting() ? connecting(this, target.node) : moving(this, target.node, start);
      drag.move(this.pointAt(event), event);
    };
    const release = (/** @type {PointerEvent} */ event) => {
      gesture.abort();
      if (drag) drag.end(event);
      else this.activate(target);
    };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", () => gesture.abort(), options);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const target = this.shapeAt(event);
    if (event.key === "Enter" || event.key === " ") {
      this.activate(target);
    } else if (event.key in ARROW_KEYS && target.node >= 0) {
      // A quick press goes on from the last one, whose move may not be drawn yet.
      const { name, at } = this.nodes[target.node];
      const from = this.nudged?.name === name && event.timeStamp - this.nudged.time < QUICK_PRESS_MS ? this.nudged.at : at;
      this.nudged = { name, at: from.map((value, axis) => value + NUDGE * ARROW_KEYS[event.key][axis]), time: event.timeStamp };
      this.listener.moved(name, this.nudged.at);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {WheelEvent} event */
  zoom(event) {
    event.preventDefault();
    const [[x, y], [left, top, width, height]] = [this.pointAt(event), this.visible ?? []];
    const factor = Math.exp(Math.max(-0.3, Math.min(0.3, event.deltaY / 400)));
    this.look([x - (x - left) * factor, y - (y - top) * factor, width * factor, height * factor]);
  }

  /** @param {import("./types.js").Path[]} paths */
  markPaths(paths) {
    const shapes = this.shapes(".edge");
    for (const shape of shapes) shape.classList.remove("causal", "biasing");
    for (const path of paths) for (const edge of path.edges) shapes[edge]?.classList.add(path.causal ? "causal" : "biasing");
  }

  /**
   * @param {import("./types.js").Question} question
   * @param {string[]} blockers
   */
  markNodes(question, blockers) {
    this.shapes(".node").forEach((shape, number) => {
      const { name, roles } = this.nodes[number];
      const parts = { source: question.x, target: question.y, given: question.given, blocks: blockers };
      for (const [kind, names] of Object.entries(parts)) shape.classList.toggle(kind, names.includes(name));
      const part = question.x.includes(name) ? "X" : question.y.includes(name) ? "Y" : question.given.includes(name) ? "given" : "";
      const words = roles.includes(ROLE_OF_PART[part]) ? roles : [part, ...roles];
      const badge = words.filter((word) => word && word !== "latent").join(", ");
      /** @type {Element} */ (shape.querySelector(".badge")).textContent = badge;
      shape.setAttribute("aria-label", badge ? `${name}, ${badge}` : name);
    });
  }
}
