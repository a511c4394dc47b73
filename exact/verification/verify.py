"""`exact.verify`: from a simulator's output to a verdict."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from exact.basics.errors import InputError, located
from exact.basics.forks import has_lost_polars
from exact.basics.labels import Pairs, columns_of, labelled
from exact.basics.messages import Option
from exact.basics.numbers import Typed, parse_confidence
from exact.basics.progress import Progress, no_progress
from exact.dealing.deal import parse_hands
from exact.logs.cells.results import read_winner
from exact.logs.log import Log, Source, paths_in
from exact.logs.options import (
    LayoutSource,
    ReadingOptions,
    layout_of_options,
    load_layout,
    with_options,
)
from exact.logs.summaries.claims import typed_claims
from exact.logs.summaries.counts import typed_counts
from exact.reading.files.text import PathLike
from exact.reading.games import GameSource, find_bet
from exact.reading.setting import Prices, Setting, takes_prices
from exact.rules.coups import OUTCOMES
from exact.verification import forking
from exact.verification.evidence import Evidence
from exact.verification.fair_game import FairGame
from exact.verification.idle_options import refuse_idle_options
from exact.verification.judgement import Verification, judged

USUAL_CONFIDENCE = "99%"
_NOT_PASSED_ON = ("progress", "prices", "tally")  # to a fresh process


def _as_counts(source: object) -> list[tuple[object, object]] | None:
    """A Counter of winners, or a Series of their counts, is a summary and not a log."""
    pairs = None if columns_of(source) else labelled(source)
    is_summary = pairs and all(read_winner(str(name), {}) is not None for name, _ in pairs)
    return pairs if is_summary else None


@takes_prices
def verify(
    source: Source | None = None,
    game: GameSource | None = None,
    *,
    decks: int | str | None = None,
    counts: Pairs | None = None,
    hands: int | str | None = None,
    confidence: Typed = USUAL_CONFIDENCE,
    no_ties: bool = False,
    encoding: str | None = None,
    layout: LayoutSource | None = None,
    save_layout: PathLike | None = None,
    column: Pairs | None = None,
    code: Pairs | None = None,
    pattern: str | None = None,
    payout: str | None = None,
    round_to: Typed | None = None,
    max_win: Typed | None = None,
    top_ups: bool = False,
    ignore: str | Iterable[str] | None = None,
    bet: str | None = None,
    stake: Typed | None = None,
    edge: Typed | None = None,
    net: Typed | None = None,
    detail: bool = False,
    progress: Progress = no_progress,
    **prices: Unpack[Prices],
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
        confidence: How often a fair log must pass all the statistical tests together.
        no_ties: Whether the log leaves ties out.
        encoding: The log's encoding, where it is not UTF-8 or UTF-16.
        layout: How to read the log: a `Layout`, the path of a layout file, or a dict of its keys.
        save_layout: Where to write the layout that was used, or the best proposal if none serves.
        column: The heading or number of the field for a role, as in {"winner": "Result"}.
        code: How winners are written, as in {"banker": 0, "player": 1, "tie": 2}.
        pattern: A regular expression that matches one hand, with groups named by role.
        payout: "net", "gross" or "winnings": whether payouts hold the stake. By default, whichever
            fits the log.
        round_to: Accept payouts that are rounded to this unit, such as 0.01.
        max_win: The table's cap: no wager wins more than this.
        top_ups: Whether money may be put into the bankroll, or taken out, with no record of it.
        ignore: Columns, sheets, tables or lists to leave out on purpose.
        bet, stake: The wager, where the log does not give it.
        edge, net: A house edge or a net win that the simulator reports, with `bet` and `hands`.
        detail: Whether `render` gives every test and figure, in place of the short report.
        progress: Is called with the bytes read and, if it is known, the number in all.

    >>> assert exact.verify(exact.deal(3000, seed=1))
    >>> exact.verify(counts={"banker": 50_000, "player": 41_000, "tie": 9_000}).verdict
    'inconsistent'
    """
    if counts is None and (tally := _as_counts(source)):
        source, counts = None, tally
    keywords = {name: it for name, it in locals().items() if name not in _NOT_PASSED_ON} | prices
    is_claimed = edge is not None or net is not None
    if (source is None) == (counts is None) and (source is not None or not is_claimed):
        raise InputError(
            "give one thing to verify: a log (- is standard input), ",
            Option("counts"),
            " or ",
            Option("edge"),
        )
    setting = Setting.of(game, prices, decks=decks, max_win=max_win, round_to=round_to)
    rules = setting.game
    with located(Option("confidence")):
        level = parse_confidence(confidence)
    if source is None and counts is None and bet is not None:
        setting.check_prices_used([find_bet(rules, bet)])
    if source is None and (layout is not None or save_layout is not None):
        raise InputError(
            Option("layout"),
            " and ",
            Option("save_layout"),
            " have no effect, as no log is read; leave them out",
        )
    given = layout_of_options(
        column=column,
        code=code,
        ignore=list(ignore)
        if isinstance(ignore, Iterable) and not isinstance(ignore, str)
        else ignore,
        pattern=pattern,
        encoding=encoding,
        hands=None if hands is None else parse_hands(hands),
        no_ties=no_ties or None,
        payout=payout,
        bet=bet,
        stake=stake,
    )
    stated = with_options(load_layout(layout), given)
    if stated.bet is not None:
        stated = replace(stated, bet=find_bet(rules, stated.bet).name)
    options = ReadingOptions(rules, stated)
    if has_lost_polars() and source is not None:
        are_files = paths_in(source, options) is not None
        keywords |= {"game": rules, "layout": stated, "column": None, "code": None, "ignore": None}
        result: Verification = forking.verify_elsewhere(
            verify,
            None if are_files else source,
            keywords | {"source": source if are_files else None},
        )
        return result
    log = Log(
        options,
        source,
        None if counts is None else typed_counts(counts, stated.hands, options.no_ties),
        typed_claims(edge, net, options) if is_claimed else None,
        save_layout,
        progress,
    )
    fair = FairGame(rules, setting.shoe, options.no_ties, max_win=setting.limits.max_win)
    evidence = Evidence(log, fair, setting.limits.round_to, top_ups)
    log.read(evidence.take)

    settings: dict[str, object] = {
        "confidence": level,
        "no_ties": options.no_ties,
        "hands": stated.hands,
        "encoding": stated.encoding,
        "columns": {role: ", ".join(map(str, it)) for role, it in given.columns.items()},
        "codes": {code: OUTCOMES[outcome] for code, outcome in options.codes.items()},
        "pattern": stated.pattern,
        "payout": stated.payout,
        "round_to": setting.limits.round_to,
        "max_win": setting.limits.max_win,
        "top_ups": top_ups,
        "ignore": list(stated.ignore or ()),
        "bet": options.bet,
        "stake": given.stake,
        "edge": None if edge is None else str(edge),
        "net": None if net is None else str(net),
        "detail": detail,
    }
    refuse_idle_options(evidence, setting, options, top_ups)
    options.ignoring.check_all_met()
    return judged(evidence, float(1 - level), settings)
