// Runs a stratified ground program. It knows nothing of graphs.

/**
 * The atoms that hold, once these do.
 * @param {import("./types.js").Rule[][]} strata
 * @param {number[]} facts
 */
export function derive(strata, facts) {
  const holding = new Set(facts);
  for (const rules of strata) {
    for (let before = -1; before < holding.size; ) {
      before = holding.size;
      for (const [head, bound, body] of rules) {
        let weight = 0;
        for (const [literal, share] of body) {
          if (holding.has(Math.abs(literal)) === literal > 0) weight += share;
        }
        if (weight >= bound) holding.add(head);
      }
    }
  }
  return holding;
}
