// Counts deals through the engine's decision trees. See engine/decision_trees.py for their form.

const exported = JSON.parse(document.getElementById("exported").textContent);

// A level's card is a rank from 0 to 12 if it is on the felt, and otherwise one of these.
const FROM_THE_SHOE = "any";
const NO_CARD_LEFT = "none";
// A handful of up to six cards is one number, whose digits in this base count each kind.
const SIZES = [0, 1, 2, 3, 4, 5, 6];
const HANDFUL_BASE = SIZES.length;

const kindsOf = (tree) => tree[0][0].length; // ten values, or thirteen ranks

// The branches that the card can take: the node that each leads to, and what it adds to the handful.
function branchesOf(node, card, kinds) {
  if (card === NO_CARD_LEFT) return [[node[kinds], 0]];
  if (card !== FROM_THE_SHOE) return [[node[Math.min(card, kinds - 1)], 0]];
  const children = node.slice(0, kinds);
  // A card that changes nothing need not be looked at.
  if (children.every((child) => child === children[0])) return [[children[0], 0]];
  return children.map((child, kind) => [child, HANDFUL_BASE ** kind]);
}

// For each event: the handfuls from the shoe that lead to it, and in how many orders each does.
function handfulsByEvent(tree, cards) {
  let reached = new Map([[0, new Map([[0, 1]])]]);
  tree.forEach((nodes, level) => {
    const next = new Map();
    for (const [node, handfuls] of reached) {
      for (const [child, added] of branchesOf(nodes[node], cards[level], kindsOf(tree))) {
        if (!next.has(child)) next.set(child, new Map());
        const longer = next.get(child);
        for (const [handful, orders] of handfuls) {
          longer.set(handful + added, (longer.get(handful + added) ?? 0) + orders);
        }
      }
    }
    reached = next;
  });
  return reached;
}

// Each handful that has been met gets the next place, so that a tap looks it up in an array.
const knownHandfuls = [];
const placesOfHandfuls = new Map();

function placeOfHandful(handful) {
  if (!placesOfHandfuls.has(handful)) placesOfHandfuls.set(handful, knownHandfuls.push(handful) - 1);
  return placesOfHandfuls.get(handful);
}

// The places of these handfuls, grouped by their number of orders, so that each group is multiplied once.
function byOrders(handfuls) {
  const groups = new Map();
  handfuls.forEach((orders, handful) => {
    if (!groups.has(orders)) groups.set(orders, []);
    groups.get(orders).push(placeOfHandful(handful));
  });
  return groups;
}

// The event with the most handfuls is `largest`. Each of the `others` comes with its handfuls.
function eventsOf(tree, cards) {
  const [[largest], ...others] = [...handfulsByEvent(tree, cards)].sort(([, one], [, other]) => other.size - one.size);
  return { largest, others: others.map(([event, handfuls]) => [event, byOrders(handfuls)]) };
}

// Handfuls do not depend on the shoe, so the costliest are kept: those of an empty felt.
const keptHandfuls = new Map();

// Counts the ordered deals that can follow one felt, from one shoe.
class Dealing {
  constructor(shoe, felt) {
    this.shoe = shoe;
    this.size = total(shoe.values);
    this.isFeltEmpty = !felt.dealt.length;
    this.depth = 0; // the cards that the coup can still take
    this.cards = [];
    for (const card of cardsByLevel(felt)) {
      if (card) this.cards.push(card.rank ?? TEN);
      else if (this.depth === this.size) this.cards.push(NO_CARD_LEFT);
      else {
        this.cards.push(FROM_THE_SHOE);
        this.depth++;
      }
    }
    this.deals = this.ways(this.size, 0, this.depth);
    this.waysByKind = Object.fromEntries([shoe.values, shoe.ranks].map((counts) =>
      [counts.length, counts.map((count) => SIZES.map((taken) => this.ways(count, 0, taken)))]));
    this.waysOfTheRest = SIZES.map((seen) => this.ways(this.size, seen, this.depth));
    this.dealsByHandful = { [shoe.values.length]: [], [shoe.ranks.length]: [] };
    this.countsByTree = [];
  }

  // The ways to go on drawing from `count` cards, when `from` are out, until `to` are.
  ways(count, from, to) {
    let ways = 1n;
    for (let out = from; out < to; out++) ways *= BigInt(this.shoe.isInfinite ? count : count - out);
    return ways;
  }

  // The deals that show this handful in one given order, whatever the cards not looked at are.
  dealsOf(handful, kinds) {
    let [deals, seen, digits] = [1n, 0, handful];
    for (const ways of this.waysByKind[kinds]) {
      const taken = digits % HANDFUL_BASE;
      if (taken) deals *= ways[taken];
      seen += taken;
      digits = (digits - taken) / HANDFUL_BASE;
    }
    return deals * this.waysOfTheRest[seen];
  }

  dealsOfAll(groups, kinds) {
    const found = this.dealsByHandful[kinds];
    found.length = knownHandfuls.length;
    let count = 0n;
    for (const [orders, places] of groups) {
      let deals = 0n;
      for (const place of places) deals += found[place] ??= this.dealsOf(knownHandfuls[place], kinds);
      count += BigInt(orders) * deals;
    }
    return count;
  }

  // Each event of a tree that can happen on this felt, with its count of deals.
  counts(place) {
    if (this.countsByTree[place]) return this.countsByTree[place];
    const [tree, key] = [exported.trees[place], `${place} ${this.cards}`];
    const events = keptHandfuls.get(key) ?? eventsOf(tree, this.cards);
    if (this.isFeltEmpty) keptHandfuls.set(key, events);
    const counts = events.others.map(([event, groups]) => [event, this.dealsOfAll(groups, kindsOf(tree))]);
    // The largest event is quicker found by subtraction: all the deals, less those of the other events.
    counts.push([events.largest, this.deals - sum(counts.map(([, count]) => count))]);
    this.countsByTree[place] = counts;
    return counts;
  }

  chances({ outcomes }) {
    const counts = { banker: 0n, player: 0n, tie: 0n, unfinished: 0n };
    for (const [event, count] of this.counts(outcomes.tree)) counts[outcomes.names[event]] += count;
    return Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, [count, this.deals]]));
  }

  // Null where the bet is never offered. `price` takes the place of the bet's own.
  value(bet, price) {
    const parts = bet.terms.flatMap(([place, worths]) =>
      this.counts(place).map(([event, count]) => worths[event].map((worth) => BigInt(worth) * count)));
    const [net, slope, wins, offers] = [0, 1, 2, 3].map((at) => sum(parts.map((part) => part[at])));
    if (!offers) return null;
    const [rise, over] = price ? difference(price, exportedFraction(bet.price.own)) : [0n, 1n];
    return {
      edge: [-(net * over + slope * rise), offers * over],
      hitRate: [wins, offers],
      offerRate: [offers, this.deals * BigInt(bet.scale)],
    };
  }
}
