// Lists the routes through a directed graph of points. The rules have already said which points and hops there are.

const MOST_TRAILS = 200;
const MOST_TRIES = 50_000;

/**
 * The shortest routes that visit no node twice; if there is none, the shortest route of all.
 * @param {import("./types.js").Routes} routes
 * @param {Set<number>} holding
 */
export function shortestTrails(routes, holding) {
  const hops = routes.hop.filter(([, , atom]) => holding.has(atom));
  const [opens, closes] = [routes.opens, routes.closes].map((entries) =>
    entries.filter(([, atom]) => holding.has(atom)).map(([point]) => point),
  );
  const distance = distancesTo(closes, hops, routes.points.length);
  const onward = routes.points.map(() => /** @type {number[]} */ ([]));
  for (const [from, to] of hops) if (distance.has(to)) onward[from].push(to);
  const starts = opens.filter((point) => distance.has(point));
  const nodeOf = (/** @type {number} */ point) => routes.points[point][0];
  const left = (/** @type {number} */ point) => distance.get(point) ?? 0;

  // Routes wait by the least length at which they could end, so the shortest are found first.
  /** @type {number[][][]} */
  const waiting = [];
  const wait = (/** @type {number[]} */ route) => (waiting[route.length + left(route[route.length - 1])] ??= []).push(route);
  for (const point of starts) wait([point]);
  const found = [];
  let tries = 0;
  for (const sameLength of waiting) {
    while (sameLength?.length && found.length <= MOST_TRAILS && ++tries < MOST_TRIES) {
      const route = sameLength.pop() ?? [];
      const last = route[route.length - 1];
      if (left(last) === 0) {
        found.push(route);
        continue;
      }
      const entersANode = route.length % 2 === 1;
      for (const next of onward[last]) {
        const isNew = !starts.some((start) => nodeOf(start) === nodeOf(next)) && !route.some((point) => nodeOf(point) === nodeOf(next));
        if (!entersANode || isNew) wait([...route, next]);
      }
    }
  }
  const isComplete = found.length <= MOST_TRAILS && tries < MOST_TRIES;
  if (!found.length && starts.length) {
    const route = [starts.reduce((best, point) => (left(point) < left(best) ? point : best))];
    for (let at = route[0]; left(at) > 0; route.push(at)) at = onward[at].find((next) => left(next) < left(at)) ?? at;
    found.push(route);
  }
  return { trails: found.slice(0, MOST_TRAILS).map((route) => asTrail(route, routes.points)), isComplete };
}

/**
 * @param {number[]} goals
 * @param {[number, number, number][]} hops
 * @param {number} pointCount
 */
function distancesTo(goals, hops, pointCount) {
  const backward = Array.from({ length: pointCount }, () => /** @type {number[]} */ ([]));
  for (const [from, to] of hops) backward[to].push(from);
  const distance = new Map(goals.map((point) => [point, 0]));
  for (const [point, steps] of distance) {
    for (const before of backward[point]) if (!distance.has(before)) distance.set(before, steps + 1);
  }
  return distance;
}

/**
 * A route's points come in pairs: where a step leaves one node, and where it enters the next.
 * @param {number[]} route
 * @param {[number, string][]} points
 */
function asTrail(route, points) {
  /** @type {import("./types.js").Trail} */
  const trail = { nodes: [points[route[0]][0]], marks: [] };
  for (let index = 0; index < route.length; index += 2) {
    trail.nodes.push(points[route[index + 1]][0]);
    trail.marks.push([points[route[index]][1], points[route[index + 1]][1]]);
  }
  return trail;
}
