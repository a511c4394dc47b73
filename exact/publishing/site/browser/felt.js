// The cards on the felt, and who draws next. A hand is three places, of which any may be empty.

const SIDES = ["player", "banker"];
const OPENING_ORDER = [["player", 0], ["banker", 0], ["player", 1], ["banker", 1]];

const titled = (name) => name[0].toUpperCase() + name.slice(1);
const valueOfCard = ({ rank = TEN }) => (rank < TEN ? rank + 1 : 0);
const totalOfHand = (hand) => total(hand.filter(Boolean).map(valueOfCard)) % 10;

function printedHand(game, side) {
  const start = 3 * SIDES.indexOf(side);
  return game.printed.slice(start, start + 3).map((word) => word && { ...readCard(word), isPrinted: true });
}

// The cards go into the places where none is printed.
function readHand(game, side, text) {
  const [printed, cards] = [printedHand(game, side), readCards(text)];
  const room = printed.filter((card) => !card).length;
  if (cards.length > room) {
    refuse(`the hand has room for ${room} cards${room < 3 ? ", beside what is printed on the felt" : ""}`);
  }
  const hand = printed.map((card) => card ?? cards.shift());
  const opening = totalOfHand(hand.slice(0, 2));
  if (hand[2] && !mayDraw(game.draws, side, opening)) {
    refuse(`${titled(side)} stands on ${opening}; leave out the ${hand[2].word}`);
  }
  return hand;
}

// Why each side stands, or undefined if it draws. Banker's holds only once Player is done.
function reasonsToStand(draws, hands) {
  const [player, banker] = SIDES.map((side) => totalOfHand(hands[side].slice(0, 2)));
  if (draws.naturals.includes(player) || draws.naturals.includes(banker)) {
    const natural = `a natural ends the coup at Player ${player}, Banker ${banker}`;
    return { player: natural, banker: natural };
  }
  const third = hands.player[2] && valueOfCard(hands.player[2]);
  const bankerDraws = hands.player[2]
    ? draws.bankerAgainst[banker].includes(third) : draws.bankerIfPlayerStood.includes(banker);
  const against = hands.player[2] ? `against a third card of ${third}` : "when Player stood";
  return {
    player: draws.player.includes(player) ? undefined : `Player stands on ${player}`,
    banker: bankerDraws ? undefined : `Banker stands on ${banker} ${against}`,
  };
}

// Whether a hand with this opening could draw, whatever the other hand holds.
function mayDraw(draws, side, opening) {
  if (draws.naturals.includes(opening)) return false;
  if (side === "player") return draws.player.includes(opening);
  return draws.bankerIfPlayerStood.includes(opening) || draws.bankerAgainst[opening].length > 0;
}

// The side and the place of the next card; or nothing, if the coup is over.
function nextPlace(draws, hands) {
  const opening = OPENING_ORDER.find(([side, place]) => !hands[side][place]);
  if (opening) return opening;
  const reasons = reasonsToStand(draws, hands);
  for (const side of SIDES) {
    const third = hands[side][2];
    if (third && reasons[side]) refuse(`${reasons[side]}; leave out ${titled(side)}'s ${third.word}`);
    if (!third && !reasons[side]) return [side, 2];
  }
  return [];
}

// A third card may be entered early. The felt then `hasGap`, and no odds, until the others follow.
function feltOf(game, hands) {
  const [next, place] = nextPlace(game.draws, hands);
  const dealt = SIDES.flatMap((side) => hands[side]).filter((card) => card && !card.isPrinted);
  const hasGap = Boolean(next && (hands.banker[2] || (place < 2 && hands.player[2])));
  return { hands, dealt, next, place, hasGap };
}

// As a decision tree takes them: the four opening cards, and the next two off the shoe.
function cardsByLevel({ hands: { player, banker } }) {
  const [fifth, sixth] = [player[2], banker[2]].filter(Boolean);
  return [player[0], player[1], banker[0], banker[1], fifth, sixth];
}

function feltSentence({ hands, dealt, next, place, hasGap }) {
  const [player, banker] = SIDES.map((side) => totalOfHand(hands[side]));
  const card = next && `${titled(next)}'s ${["first", "second", "third"][place]} card`;
  if (hasGap) return `The odds wait for ${card}, which is dealt earlier.`;
  if (!dealt.length) return "No cards are down: the odds are for the next coup.";
  if (place < 2) return `${card} comes next.`;
  if (next === "player") return `Player draws next, on ${player}.`;
  if (next === "banker") return `${hands.player[2] ? "" : "Player stands. "}Banker draws next, on ${banker}.`;
  if (player === banker) return `The coup is over: a tie on ${player}.`;
  const result = player > banker ? `Player wins, ${player} to ${banker}` : `Banker wins, ${banker} to ${player}`;
  return `The coup is over: ${result}.`;
}
