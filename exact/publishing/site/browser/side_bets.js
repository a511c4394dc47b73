// Every side bet's edge for the next hand, ticked or not. Bets close before a hand's first card, so
// the next hand is the one that a reader can still bet on.

const MAIN_BETS = ["banker", "player", "tie"];

// Each side bet that this page can work out, with its value. Null if no next hand can be dealt.
function sideBetValues(setting) {
  const { game, problems } = setting;
  const next = { ...setting, felt: emptyFelt(game) };
  if (problems.size || shortageOf(next)) return null;
  const dealing = new Dealing(next.left, next.felt);
  return [...game.own, ...game.side].map((place) => exported.bets[place])
    .filter((bet) => !MAIN_BETS.includes(bet.name))
    .map((bet) => valued(bet, next, dealing))
    .filter(({ value }) => value);
}

function favourSentence(all, favourable) {
  if (!favourable.length) return `Next hand: none of ${all.length} side bets favours the bettor.`;
  const verb = favourable.length === 1 ? "favours" : "favour";
  return `Next hand: ${favourable.length} of ${all.length} side bets ${verb} the bettor. Best: ${favourable[0].bet.label}.`;
}

function drawFavourable(all, prices) {
  const favourable = (all ?? []).filter(({ favours }) => favours)
    .sort((one, other) => Math.sign(Number(difference(one.value.edge, other.value.edge)[0])));
  setText(byId("favour"), all ? favourSentence(all, favourable) : "");
  byId("favour").classList.toggle("favours", favourable.length > 0);
  byId("favourable").hidden = !favourable.length;
  byId("favourable-bets").replaceChildren(...favourable.map(({ bet, value }) => element("li", {},
    element("span", {}, `${bet.label} `, element("small", {}, `pays ${paysText(bet, prices)}`)), element("b", {}, percentText(value.edge)))));
}

function buildChoices(game) {
  const side = game.side.map((place) => exported.bets[place]);
  byId("choices").dataset.game = game.name;
  byId("choices").replaceChildren(...side.filter((bet) => !bet.reason).map((bet) => element("li", {},
    element("label", {}, element("input", { type: "checkbox", value: bet.name, autocomplete: "off" }), bet.label),
    element("span", {}))));
  byId("unpriced").replaceChildren(...side.filter((bet) => bet.reason).map((bet) =>
    element("li", {}, `${bet.label} ${bet.reason}.`)));
}

function drawChoices({ game, bets }, all) {
  if (byId("choices").dataset.game !== game.name) buildChoices(game);
  const ticked = new Set(bets.map((bet) => bet.name));
  const byName = new Map(all?.map((each) => [each.bet.name, each]));
  for (const row of byId("choices").children) {
    const box = row.querySelector("input");
    const { value, favours = false } = byName.get(box.value) ?? {};
    box.checked = ticked.has(box.value);
    row.classList.toggle("favours", favours);
    setText(row.lastChild, value ? percentText(value.edge) : NO_FIGURE);
  }
}

function drawSideBets(setting) {
  const all = sideBetValues(setting);
  drawFavourable(all, setting.prices);
  drawChoices(setting, all);
}
