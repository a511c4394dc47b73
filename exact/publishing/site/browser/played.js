// The hands already played from this shoe, oldest first. The address lists them like
// "5,K,7/6,T,2;9,K/K,5": Player's cards, a slash, and Banker's. A card that is printed on the table
// stands in brackets, like "(7)", so the list means the same cards in every game.

const PRINTED = /^\((.+)\)$/;

const playedEntries = (text = "") => text.split(";").filter((entry) => entry.trim());
const playedField = (at) => `hand-${at + 1}`;
const isPlayedField = (field) => /^hand-[0-9]+$/.test(field);
const placeOfPlayed = (field) => Number(field.split("-")[1]) - 1;

// One hand as the address keeps it, and as its field shows it. An emptied hand keeps its number.
const entryForAddress = (text) => text.split("/").map((side) => cardWords(side).join(",")).join("/") || "/";
const entryForField = (entry) => (entry === "/" ? "" : entry.split("/").map(spaced).join(" / "));

// `texts` has each side's cards as its field lists them, which is without the printed ones.
function entryOf(game, texts) {
  return SIDES.map((side) => {
    const words = cardWords(texts[side]);
    printedHand(game, side).forEach((card, place) => card && words.splice(place, 0, `(${card.word})`));
    return words.join(",");
  }).join("/");
}

function readPlayedCard(word) {
  const printed = PRINTED.exec(word);
  return printed ? { ...readCard(printed[1]), isPrinted: true } : readCard(word);
}

function readPlayed(entry) {
  const sides = entry.split("/").map((side) => cardWords(side).map(readPlayedCard));
  if (sides.length !== 2) refuse("write Player's cards, a slash and Banker's cards, like 5 K 4 / 6 10");
  if (sides.some((cards) => cards.length > 3)) refuse("each side has room for 3 cards");
  return { player: sides[0], banker: sides[1] };
}

// The `winner`, if any, and a `text` for the list. A hand that the rules could not have dealt has a `fault`.
// It is not refused, because its cards have left the shoe whoever got them.
function resultOfPlayed(game, hands) {
  if (SIDES.every((side) => !hands[side].length)) return { text: "No cards" };
  return unlessRefused(() => {
    const [side, place] = nextPlace(game.draws, hands);
    return side ? { text: `Unfinished: ${placeName(side, place)} is missing` } : resultOf(hands);
  }, (fault) => ({ fault, text: titled(fault) }));
}

function playedRow(at) {
  const field = element("input", {
    id: playedField(at), autocomplete: "off", autocapitalize: "characters", spellcheck: false, ariaLabel: `Hand ${at + 1}`,
  });
  return element("li", {}, element("span", {}, at + 1), field, element("span", {}));
}

function tallyText(results) {
  if (!results.length) return "None yet. Each finished hand is listed here once the next one starts.";
  const wins = (winner) => results.filter((result) => result?.winner === winner).length;
  return `Banker ${wins("banker")}, Player ${wins("player")}, Tie ${wins("tie")}. ` +
    "The newest is first, with Player's cards before the slash. Type in a hand to mend it.";
}

// Rows are kept from one drawing to the next, so that typing in one is not disturbed.
function drawPlayed({ played }) {
  const list = byId("played");
  while (list.children.length > played.length) list.firstChild.remove();
  while (list.children.length < played.length) list.prepend(playedRow(list.children.length));
  played.forEach(({ result }, at) => {
    const shown = byId(playedField(at)).nextSibling;
    setText(shown, result?.text ?? "");
    shown.classList.toggle("undecided", !result?.winner);
  });
  setText(byId("tally"), tallyText(played.map(({ result }) => result)));
}
