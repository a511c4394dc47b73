// The felt holds the hand that is being dealt. Each side's cards are three places, of which any may be empty.

const SIDES = ["player", "banker"];
const OPENING_ORDER = [["player", 0], ["banker", 0], ["player", 1], ["banker", 1]];
const PLAYER_STOOD = 10; // in the engine's table of Banker's draws, the place after the ten card values

const titled = (name) => name[0].toUpperCase() + name.slice(1);
const valueOfCard = ({ rank = TEN }) => (rank < TEN ? rank + 1 : 0);
const totalOfHand = (hand) => total(hand.filter(Boolean).map(valueOfCard)) % 10;
const openingOf = (hand) => totalOfHand(hand.slice(0, 2));
const fromTheShoe = (cards) => cards.filter((card) => card && !card.isPrinted);
const dealtCards = (hands) => fromTheShoe([...hands.player, ...hands.banker]);
const placeName = (side, place) => `${titled(side)}'s ${["first", "second", "third"][place]} card`;

function printedHand(game, side) {
  const start = 3 * SIDES.indexOf(side);
  return game.printed.slice(start, start + 3).map((word) => word && { ...readCard(word), isPrinted: true });
}

// The cards go into the places where none is printed.
function readHand(game, side, text) {
  const [printed, cards] = [printedHand(game, side), readCards(text)];
  const room = printed.filter((card) => !card).length;
  if (cards.length > room) {
    refuse(`${titled(side)} has room for ${room} cards${room < 3 ? ", beside what is printed on the table" : ""}`);
  }
  const hand = printed.map((card) => card ?? cards.shift());
  const opening = openingOf(hand);
  if (hand[2] && !mayDraw(game.draws, side, opening)) {
    refuse(`${titled(side)} stands on ${opening}; leave out the ${rankName(hand[2].word)}`);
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
  return `${stands} when ${hands.player[2] ? `Player's third card is ${rankName(hands.player[2].word)}` : "Player stood"}`;
}

// The side and the place of the next card; or nothing, if the hand is over.
function nextPlace(draws, hands) {
  const opening = OPENING_ORDER.find(([side, place]) => !hands[side][place]);
  if (opening) return opening;
  const isDrawing = whoDraws(draws, hands);
  for (const side of SIDES) {
    const third = hands[side][2];
    if (third && !isDrawing[side]) refuse(`${whyItStands(draws, hands, side)}; leave out ${titled(side)}'s ${rankName(third.word)}`);
    if (!third && isDrawing[side]) return [side, 2];
  }
  return [];
}

// A third card may be entered early. The felt then `hasGap`, and no odds, until the others follow.
function feltOf(game, hands) {
  const [next, place] = nextPlace(game.draws, hands);
  const hasGap = Boolean(next && (hands.banker[2] || (place < 2 && hands.player[2])));
  return { hands, dealt: dealtCards(hands), next, place, hasGap };
}

const emptyFelt = (game) => feltOf(game, { player: printedHand(game, "player"), banker: printedHand(game, "banker") });

// As a decision tree takes them: the four opening cards, and the next two off the shoe.
function cardsByLevel({ hands: { player, banker } }) {
  const [fifth, sixth] = [player[2], banker[2]].filter(Boolean);
  return [player[0], player[1], banker[0], banker[1], fifth, sixth];
}

function resultOf(hands) {
  const [player, banker] = SIDES.map((side) => totalOfHand(hands[side]));
  if (player === banker) return { winner: "tie", text: `Tie, ${player} to ${banker}` };
  return player > banker ? { winner: "player", text: `Player wins, ${player} to ${banker}` }
    : { winner: "banker", text: `Banker wins, ${banker} to ${player}` };
}

function feltSentence({ hands, dealt, next, place, hasGap }) {
  if (!next) return `${resultOf(hands).text}. All the odds are now for the next hand.`;
  if (hasGap) return `Enter ${placeName(next, place)} to see the odds.`;
  if (!dealt.length) return "No cards are dealt yet, so the odds are for the next hand.";
  if (place < 2) return `${placeName(next, place)} comes next.`;
  const draws = `${titled(next)} draws next, on ${totalOfHand(hands[next])}.`;
  return next === "banker" && !hands.player[2] ? `Player stands. ${draws}` : draws;
}
