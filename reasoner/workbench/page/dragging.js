// What a drag shows until it ends. The server then draws the graph as it should be.

const GAP = 6;

/**
 * @typedef {object} Drag
 * @property {(point: number[], event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => void} end
 */

/**
 * Where a line from a node's centre towards a point leaves the node.
 * @param {SVGGElement} shape
 * @param {number[]} centre
 * @param {number[]} towards
 */
function rim(shape, centre, towards) {
  const { width, height } = /** @type {SVGRectElement} */ (shape.querySelector("rect")).getBBox();
  const [across, down] = towards.map((value, axis) => value - centre[axis]);
  const share = Math.min((width / 2 + GAP) / Math.abs(across), (height / 2 + GAP) / Math.abs(down), 1);
  return [centre[0] + across * share, centre[1] + down * share];
}

/**
 * The node follows the pointer, and its edges follow the node.
 * @param {import("./canvas.js").Canvas} canvas
 * @param {number} node
 * @param {number[]} start
 * @returns {Drag}
 */
export function moving(canvas, node, start) {
  const [nodeShapes, edgeShapes, { nodes, edges }] = [canvas.shapes(".node"), canvas.shapes(".edge"), canvas];
  const numbers = new Map(nodes.map(({ name }, number) => [name, number]));
  const ends = edges.map(([a, , b]) => [numbers.get(a) ?? 0, numbers.get(b) ?? 0]);
  /** @type {number[]} */
  let place = nodes[node].at;
  const centre = (/** @type {number} */ one) => (one === node ? place : nodes[one].at);
  return {
    move(point) {
      const shift = point.map((value, axis) => value - start[axis]);
      place = nodes[node].at.map((value, axis) => value + shift[axis]);
      nodeShapes[node].setAttribute("transform", `translate(${place.join(" ")})`);
      ends.forEach(([a, b], edge) => {
        if (a === node && b === node) {
          edgeShapes[edge].setAttribute("transform", `translate(${shift.join(" ")})`);
        } else if (a === node || b === node) {
          const points = [rim(nodeShapes[a], centre(a), centre(b)), rim(nodeShapes[b], centre(b), centre(a))].join(" ");
          for (const line of edgeShapes[edge].querySelectorAll("polyline")) line.setAttribute("points", points);
        }
      });
    },
    end: () => canvas.listener.moved(nodes[node].name, place),
  };
}

/**
 * A line runs from the node to the pointer. To go out and come back makes a self-loop.
 * @param {import("./canvas.js").Canvas} canvas
 * @param {number} node
 * @returns {Drag}
 */
export function connecting(canvas, node) {
  const [shape, { at, name }] = [canvas.shapes(".node")[node], canvas.nodes[node]];
  const line = canvas.svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "polyline"));
  line.id = "new-edge";
  const nodeUnder = (/** @type {PointerEvent} */ event) => {
    const under = document.elementFromPoint(event.clientX, event.clientY)?.closest(".node");
    return canvas.nodes[canvas.shapes(".node").findIndex((one) => one === under)]?.name;
  };
  let hasLeft = false;
  return {
    move(point, event) {
      hasLeft ||= nodeUnder(event) !== name;
      line.setAttribute("points", [rim(shape, at, point), point].join(" "));
    },
    end(event) {
      line.remove();
      const target = nodeUnder(event);
      if (!hasLeft) canvas.listener.node(node);
      else if (target !== undefined) canvas.listener.connected(name, target);
    },
  };
}

/**
 * The view follows the pointer.
 * @param {import("./canvas.js").Canvas} canvas
 * @param {number[]} start
 * @returns {Drag}
 */
export function panning(canvas, start) {
  return {
    move(point) {
      const [left, top, ...size] = canvas.visible ?? [];
      canvas.look([left - (point[0] - start[0]), top - (point[1] - start[1]), ...size]);
    },
    end() {},
  };
}
