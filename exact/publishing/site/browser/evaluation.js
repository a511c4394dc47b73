// Evaluates what the enumerator exported. No rule of the game is known here.

const exported = JSON.parse(document.getElementById("exported").textContent);
const unpacked = new Map();

// The reverse of `_packed` in exports.py: for each coefficient, the monomials that have it.
function unpack(place) {
  if (!unpacked.has(place)) {
    const [numbers, words] = exported.polynomials[place][2].split(":");
    const groups = numbers.split(",").map((number) => [BigInt(number), []]);
    let at = 0;
    for (const [, word, times] of words.matchAll(/([A-Z]*[a-z])([0-9]*)/g)) {
      let which = 0;
      for (const letter of word) which = 26 * which + parseInt(letter, 36) - 10;
      const [coefficient, monomials] = groups[which];
      const end = at + Number(times || 1);
      if (coefficient) while (at < end) monomials.push(at++);
      at = end;
    }
    unpacked.set(place, groups);
  }
  return unpacked.get(place);
}

// Counts ordered deals from one shoe: `counts` has its cards by value under 10, and by rank under 13.
class Dealing {
  constructor(counts, isInfinite, depth) {
    Object.assign(this, { counts, isInfinite, depth, monomials: {}, found: new Map() });
    this.deals = this.ways(counts[10].reduce((total, each) => total + each), depth);
  }

  ways(count, taken) {
    let ways = 1n;
    for (let out = 0; out < taken; out++) ways *= BigInt(this.isInfinite ? count : count - out);
    return ways;
  }

  monomialsBy(kinds) {
    const counts = this.counts[kinds];
    const half = (degree, start) =>
      exported.halves[kinds][degree]
        .map((digits) => [...digits].map(Number))
        .filter((taken) => taken.every((cards, at) => !cards || start + at < kinds))
        .map((taken) => taken.reduce((ways, cards, at) => ways * this.ways(counts[start + at], cards), 1n));
    const monomials = [];
    for (let degree = 0; degree <= this.depth; degree++) {
      const highs = half(this.depth - degree, Math.ceil(kinds / 2));
      for (const low of half(degree, 0)) for (const high of highs) monomials.push(low * high);
    }
    return monomials;
  }

  count(place) {
    if (!this.found.has(place)) {
      const kinds = exported.polynomials[place][0];
      const monomials = (this.monomials[kinds] ??= this.monomialsBy(kinds));
      let count = 0n;
      for (const [coefficient, own] of unpack(place)) {
        let total = 0n;
        for (const at of own) total += monomials[at];
        count += coefficient * total;
      }
      this.found.set(place, count);
    }
    return this.found.get(place);
  }

  outcomes(game) {
    return game.outcomes[this.depth].map((place) => (place === null ? 0n : this.count(place)));
  }

  // Null where the bet is never offered. `price` takes the place of the bet's own.
  value(bet, price) {
    const terms = bet.terms[this.depth];
    const counts = terms.map(([place]) => (place === null ? this.deals : this.count(place)));
    const [net, slope, wins, offers] = [1, 2, 3, 4].map((column) =>
      sum(terms.map((term, at) => BigInt(term[column]) * counts[at])));
    if (!offers) return null;
    const own = price ? exportedFraction(bet.price.own) : null;
    const [rise, over] = price ? [price[0] * own[1] - own[0] * price[1], price[1] * own[1]] : [0n, 1n];
    return {
      edge: [-(net * over + slope * rise), offers * over],
      hitRate: [wins, offers],
      offerRate: [offers, this.deals * BigInt(bet.scale)],
    };
  }
}
