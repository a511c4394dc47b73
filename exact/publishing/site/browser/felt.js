// The cards on the felt, and who draws next. A hand is three places, of which any may be empty.

const SIDES = ["player", "banker"];
const OPENING_ORDER = [["player", 0], ["banker", 0], ["player", 1], ["banker", 1]];
const PLAYER_STOOD = 10; // in the engine's table of Banker's draws, the place after the ten card values

const titled = (name) => name[0].toUpperCase() + name.slice(1);
const valueOfCard = ({ rank = TEN }) => (rank < TEN ? rank + 1 : 0);
const totalOfHand = (hand) => total(hand.filter(Boolean).map(valueOfCard)) % 10;
const openingOf = (hand) => totalOfHand(hand.slice(0, 2));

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
  const opening = openingOf(hand);
  if (hand[2] && !mayDraw(game.draws, side, opening)) {
    refuse(`${titled(side)} stands on ${opening}; leave out the ${hand[2].word}`);
  }
  return hand;
}

// Whether each side draws, as the engine's tables say. Banker's answer holds only once Player is done.
function whoDraws(draws, hands) {
  const [player, banker] = SIDES.map((side) => openingOf(hands[side]));
  const third = hands.player[2] ? valueOfCard(hands.player[2]) : PLAYER_STOOD;
  return { player: draws.player[player][banker], banker: draws.banker[player][banker][third] };
}

// Whether a side with this two-card total could draw, whatever the other side holds.
const mayDraw = (draws, side, opening) =>
  (side === "player" ? draws.player[opening] : draws.banker.flatMap((byBanker) => byBanker[opening])).some(Boolean);

function whyItStands(draws, hands, side) {
  const natural = SIDES.find((either) => draws.isNatural[openingOf(hands[either])]);
  if (natural) return `nobody draws after ${titled(natural)}'s two-card ${openingOf(hands[natural])}`;
  const stands = `${titled(side)} stands on ${openingOf(hands[side])}`;
  if (side === "player") return stands;
  return `${stands} when ${hands.player[2] ? `Player's third card is ${hands.player[2].word}` : "Player stood"}`;
}

// The side and the place of the next card; or nothing, if the hand is over.
function nextPlace(draws, hands) {
  const opening = OPENING_ORDER.find(([side, place]) => !hands[side][place]);
  if (opening) return opening;
  const isDrawing = whoDraws(draws, hands);
  for (const side of SIDES) {
    const third = hands[side][2];
    if (third && !isDrawing[side]) refuse(`${whyItStands(draws, hands, side)}; leave out ${titled(side)}'s ${third.word}`);
    if (!third && isDrawing[side]) return [side, 2];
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
