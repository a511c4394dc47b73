"""`exact.verify`: from a simulator's output to a verdict."""

from collections.abc import Iterable

from exact.basics.errors import InputError, either, located, unknown
from exact.basics.forks import has_lost_polars
from exact.basics.labels import Pairs, columns_of, labelled
from exact.basics.numbers import Typed, exact_text, parse_amount, parse_confidence
from exact.basics.progress import Progress, no_progress
from exact.dealing.deal import parse_hands
from exact.logs.claims import typed_claims
from exact.logs.options import Ignoring, ReadingOptions, parse_codes, parse_columns
from exact.logs.spellings import read_winner
from exact.logs.summaries import typed_summary
from exact.reading.games import GameSource, find_bet, load_game
from exact.reading.shoes import choose_shoe
from exact.rules.coups import OUTCOMES
from exact.rules.game import check_prices_used
from exact.verification import forking
from exact.verification.evidence import Evidence
from exact.verification.fair_game import FairGame
from exact.verification.idle_options import refuse_idle_options
from exact.verification.intake import Intake, Source, paths_in
from exact.verification.judgement import Verification, judged
from exact.verification.money.schedules import CONVENTIONS

USUAL_CONFIDENCE = "99%"


def _as_counts(source: object) -> list[tuple[object, object]] | None:
    """A Counter of winners, or a Series of their counts, is a summary and not a log."""
    pairs = None if columns_of(source) else labelled(source)
    is_summary = pairs and all(read_winner(str(name), {}) is not None for name, _ in pairs)
    return pairs if is_summary else None


def verify(
    source: Source | None = None,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    commission: Typed | None = None,
    tie_pays: Typed | None = None,
    rebate: Typed | None = None,
    rebate_on: str | None = None,
    meter: Typed | None = None,
    counts: Pairs | None = None,
    hands: int | str | None = None,
    confidence: Typed = USUAL_CONFIDENCE,
    no_ties: bool = False,
    encoding: str | None = None,
    columns: Pairs | None = None,
    codes: Pairs | None = None,
    column: Pairs | None = None,
    code: Pairs | None = None,
    pattern: str | None = None,
    payout: str | None = None,
    round_to: Typed | None = None,
    ignore: str | Iterable[str] | None = None,
    bet: str | None = None,
    stake: Typed | None = None,
    edge: Typed | None = None,
    net: Typed | None = None,
    detail: bool = False,
    progress: Progress = no_progress,
) -> Verification:
    """Judge whether a correct game could have produced a simulator's output.

    The result is true only if its verdict is "consistent", so a test can simply assert it.

    Args:
        source: A log's path or a list of paths; a frame; a Counter of winners; or any iterable of
            dicts, objects, winners or (player_cards, banker_cards) pairs.
        game, decks: The game that the simulator should deal, as `odds` takes them.
        commission, tie_pays, rebate, rebate_on, meter: Prices, as `load_game` takes them.
        counts: In place of a log, wins by outcome, as in {"banker": 458, "player": 446, "tie": 96}.
        hands: The number of hands behind percentages or an edge. A log must hold that many.
        confidence: One less the chance of a false alarm, over all the tests together.
        no_ties: Whether the log leaves ties out.
        encoding: The log's encoding, where it is not UTF-8, UTF-16 or Windows-1252.
        columns, column: The heading or number of the field for a role, as in {"winner": "Result"}.
        codes, code: How winners are written, as in {"banker": 0, "player": 1, "tie": 2}.
        pattern: A regular expression that matches one hand, with groups named by role.
        payout: "net", "gross" or "winnings": whether payouts hold the stake. By default, as fits.
        round_to: Accept payouts that are rounded to this unit, such as 0.01.
        ignore: Columns, sheets, tables or lists to leave out on purpose.
        bet, stake: The wager, where the log does not give it.
        edge, net: A house edge or a net win that the simulator reports, with `bet` and `hands`.
        detail: Whether `render` gives every test and figure, in place of the short report.
        progress: Is called with the bytes read and, if it is known, the number in all.

    >>> assert exact.verify(exact.deal(3000, seed=1))
    >>> exact.verify(counts={"banker": 50_000, "player": 41_000, "tie": 9_000}).verdict
    'inconsistent'
    """
    columns, codes = either("column", column, columns), either("code", code, codes)
    column = code = None
    if counts is None and (tally := _as_counts(source)):
        source, counts = None, tally
    keywords = {
        name: value for name, value in locals().items() if name not in ("progress", "tally")
    }
    is_claimed = edge is not None or net is not None
    if (source is None) == (counts is None) and (source is not None or not is_claimed):
        raise InputError(
            "give one thing to verify: a log, - for standard input, --counts, or --edge"
        )
    if payout is not None and (payout := payout.lower()) not in CONVENTIONS:
        raise unknown("--payout", payout, CONVENTIONS)
    rules = load_game(
        game,
        commission=commission,
        tie_pays=tie_pays,
        rebate=rebate,
        rebate_on=rebate_on,
        meter=meter,
    )
    with located("--confidence"):
        level = parse_confidence(confidence)
    unit = None if round_to is None else parse_amount(round_to, "--round-to")
    usual_stake = None if stake is None else exact_text(parse_amount(stake, "--stake"))
    if source is None and counts is None and bet is not None:
        check_prices_used(rules, [find_bet(rules, bet)], commission, tie_pays)
    size = None if hands is None else parse_hands(hands)
    options = ReadingOptions(
        rules, parse_columns(columns), parse_codes(codes), Ignoring(ignore), pattern, encoding,
        size, no_ties, None if bet is None else find_bet(rules, bet).name, usual_stake,
    )  # fmt: skip
    if has_lost_polars() and source is not None:
        are_files = paths_in(source, options) is not None
        keywords |= {"game": rules, "columns": options.columns, "ignore": options.ignoring.names}
        result: Verification = forking.in_a_fresh_process(
            verify,
            None if are_files else source,
            keywords | {"source": source if are_files else None},
        )
        return result
    evidence = Evidence(
        FairGame(rules, choose_shoe(rules, None, decks), no_ties), options, payout, unit
    )
    intake = Intake(evidence, options, progress)
    if counts is not None:
        intake.typed(typed_summary(counts, size, no_ties))
    elif source is not None:
        intake.read(source)
    if is_claimed:
        intake.typed_claim(typed_claims(edge, net, options))

    settings: dict[str, object] = {
        "confidence": level,
        "no_ties": no_ties,
        "hands": size,
        "encoding": encoding,
        "columns": dict(options.columns),
        "codes": {code: OUTCOMES[outcome] for code, outcome in options.codes.items()},
        "pattern": pattern,
        "payout": payout,
        "round_to": unit,
        "ignore": options.ignoring.names,
        "bet": options.bet,
        "stake": options.stake,
        "edge": None if edge is None else str(edge),
        "net": None if net is None else str(net),
        "detail": detail,
    }
    refuse_idle_options(evidence, options, payout, unit)
    return judged(evidence, float(1 - level), settings)
