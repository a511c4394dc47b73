// Draws every field and figure from the state, and from nothing else.

const byId = (id) => document.getElementById(id);
const TEXT_FIELDS = ["decks", "commission", "tie-pays", "remove"];
const FIELD_NAMES = {
  game: "Game", decks: "Decks", shoe: "Shoe", commission: "Commission", "tie-pays": "Tie pays",
  remove: "Cards taken", bets: "Side bets",
  ...Object.fromEntries(RANKS.map((rank) => [`count-${rank}`, `Count of ${rank}`])),
};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function buildControls() {
  byId("game").append(...exported.games.map((game) => new Option(game.label, game.name)));
  for (const rank of RANKS) {
    const name = rank === "T" ? "10" : rank;
    byId("shoe").append(element("div", {},
      element("button", { id: `take-${rank}`, ariaLabel: `Take out one ${name}` }, name),
      element("input", { id: `count-${rank}`, inputMode: "numeric", autocomplete: "off", ariaLabel: `Count of ${name}` })));
  }
}

let gameOfChoices;

function drawChoices({ game, bets }) {
  if (gameOfChoices !== game) {
    gameOfChoices = game;
    const side = game.side.map((place) => exported.bets[place]);
    byId("choices").replaceChildren(...side.filter((bet) => !bet.reason).map((bet) =>
      element("label", {}, element("input", { type: "checkbox", value: bet.name, autocomplete: "off" }), bet.label)));
    byId("unpriced").replaceChildren(...side.filter((bet) => bet.reason).map((bet) =>
      element("li", {}, `${bet.label} ${bet.reason}.`)));
  }
  const shown = new Set(bets.map((bet) => bet.name));
  for (const box of byId("choices").querySelectorAll("input")) box.checked = shown.has(box.value);
}

// `typing` is the field being typed in, which is left as it is.
function drawFields({ keys, drafts }, { game, full, left, problems }, typing) {
  const own = {
    decks: "shoe" in keys ? "" : game.decks,
    commission: game.prices.commission.own ?? "",
    "tie-pays": game.prices["tie-pays"].own ?? "",
    remove: "",
  };
  const texts = Object.fromEntries(TEXT_FIELDS.map((id) => [id, keys[id] ?? own[id]]));
  byId("game").value = problems.has("game") ? "" : game.name;
  byId("decks").placeholder = own.decks || "own";
  for (const [option, price] of Object.entries(game.prices)) {
    Object.assign(byId(option), {
      disabled: Boolean(price.reason) && !(option in keys), placeholder: price.own ?? "varies", title: price.reason ?? "",
    });
  }
  RANKS.forEach((rank, at) => {
    const isKnown = left && !full.isInfinite && (left.givesRanks || at < 9);
    const unknown = full?.isInfinite ? "∞" : "?";
    texts[`count-${rank}`] = drafts[`count-${rank}`]?.text ?? (isKnown ? `${left.ranks[at]}` : unknown);
    byId(`count-${rank}`).disabled = !isKnown && `count-${rank}` !== typing;
    byId(`take-${rank}`).disabled = !left || full.isInfinite || !left.ranks[at] || !left.values[at < 9 ? at + 1 : 0];
  });
  for (const [id, text] of Object.entries(texts)) if (id !== typing) byId(id).value = text;
  if (typing !== "remove") byId("remove").scrollLeft = byId("remove").scrollWidth;
  for (const id of ["game", "bets", ...Object.keys(texts)]) byId(id).ariaInvalid = problems.has(id);
  const isRepriced = Object.keys(game.prices).some((option) => option in keys);
  const description = isRepriced && game.description ? `At its own prices: ${game.description}` : game.description;
  byId("about").textContent = [description, ...game.rules.map(([name, text]) => `${name}: ${text}.`)].join("\n");
  byId("size").textContent = full?.isInfinite ? "No card taken changes an infinite shoe."
    : left ? `${grouped(total(left.values))} cards left` : "";
}

function figureCells(number) {
  // On a narrow screen, a fraction breaks at its stroke.
  const parts = fractionText(number).split(/(?=\/)/).flatMap((part) => [part, element("wbr", {})]);
  return [element("td", { className: "figure" }, percentText(number)), element("td", { className: "exactly" }, ...parts)];
}

function paysText(bet, price) {
  const option = price && bet.price.option;
  const pays = option === "tie-pays" ? `${exactText(price)} to 1` : bet.pays;
  const rate = option === "commission" ? price[0] && `${exactText([100n * price[0], price[1]])}%` : bet.commission;
  return rate ? `${pays} less ${rate}` : pays;
}

function whyUnpriced(bet, left) {
  if (bet.needsRanks && !left.givesRanks) return "needs ranks; name each ten taken as T, J, Q or K, and not as 0";
  return bet.reason;
}

function drawBets({ bets, prices, left }, dealing) {
  const [rows, glances, notes] = [[], [], []];
  for (const bet of bets) {
    const [price, reason] = [prices[bet.price?.option], whyUnpriced(bet, left)];
    const value = reason ? null : dealing.value(bet, price);
    const name = element("td", {}, bet.label, element("small", {}, paysText(bet, price)));
    if (!value) {
      const why = `It ${reason ?? "is never offered with these cards"}.`;
      rows.push(element("tr", {}, name, element("td", { colSpan: 3, className: "note" }, why)));
      continue;
    }
    const favours = value.edge[0] < 0n;
    const className = favours ? "favours" : "";
    if (favours) name.append(element("strong", {}, "favours the bettor"));
    const hitRate = element("td", { className: "figure" }, percentText(value.hitRate));
    rows.push(element("tr", { className }, name, ...figureCells(value.edge), hitRate));
    glances.push(element("li", { className }, element("small", {}, `${bet.label} `), percentText(value.edge)));
    notes.push(...bet.notes.map((note) => `For ${bet.label}: ${note}.`));
    if (isBelow(value.offerRate, [1n, 1n])) notes.push(`${bet.label} is offered on ${percentText(value.offerRate)} of coups.`);
  }
  byId("values").replaceChildren(...rows);
  byId("glance").replaceChildren(...glances);
  return notes;
}

function drawFigures(setting) {
  const { game, full, left, depth } = setting;
  const dealing = new Dealing({ 10: left.values, 13: left.ranks }, full.isInfinite, depth);
  const counts = dealing.outcomes(game);
  const outcomes = ["Banker", "Player", "Tie"].map((name, at) => [name, counts[at]]);
  const notes = drawBets(setting, dealing);
  if (sum(counts) < dealing.deals) {
    outcomes.push(["Unfinished", dealing.deals - sum(counts)]);
    notes.push(exported.unfinished);
  }
  notes.push(`There are ${grouped(dealing.deals)} ordered draws of ${depth} cards.`);
  byId("outcomes").replaceChildren(...outcomes.map(([name, count]) =>
    element("tr", {}, element("td", {}, name), ...figureCells([count, dealing.deals]))));
  byId("notes").replaceChildren(...notes.map((note) => element("p", {}, note)));
}

function settingWithDrafts({ keys, drafts }) {
  const setting = settingOf(keys);
  for (const [id, { problem }] of Object.entries(drafts)) setting.problems.set(id, problem);
  return setting;
}

function draw(state, typing) {
  const setting = settingWithDrafts(state);
  drawFields(state, setting, typing);
  drawChoices(setting);
  const problems = [...setting.problems].map(([id, text]) =>
    `${Object.hasOwn(FIELD_NAMES, id) ? FIELD_NAMES[id] : quoted(id)}: ${text}.`);
  byId("problem").textContent = problems.join("\n");
  // No figure is left standing beside a setting that it is not for.
  for (const id of ["glance", "values", "outcomes", "notes"]) if (problems.length) byId(id).replaceChildren();
  byId("results").hidden = problems.length > 0;
  if (!problems.length) drawFigures(setting);
}
