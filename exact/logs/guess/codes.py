"""Winners in words or numbers that we do not know. The user says which is which, with --code."""

from collections import Counter
from collections.abc import Sequence

from exact.basics.errors import quoted
from exact.basics.messages import Option
from exact.logs.cells.results import Codes, is_blank, read_winner
from exact.logs.guess.headings import OTHER_HAND_WORDS, roles_of
from exact.logs.guess.labels import TROUBLE_WORDS
from exact.logs.guess.money import outcomes_of
from exact.logs.guess.sample import GOOD_FIT, Sample
from exact.logs.layout import Layout
from exact.logs.ledger import Question
from exact.logs.words import has_any
from exact.rules.coups import OUTCOMES

FEWEST_WINNERS = 10  # before two or three repeated words look like a run of results
_NEARLY_ALL = 0.9  # of the cells are one of three words; the rest may be damage
_A_SIDE = 0.2  # of the cells, at least, are the second word: each side wins 0.45 of hands
_OFTEN = 0.02  # of the cells: so common a word is a spelling, and not damage


def code_options(cells: Sequence[str], codes: Codes) -> Option | None:
    """Where the cells are about as common as the outcomes are, codes for the unknown ones."""
    seen = Counter(it for it in cells if not is_blank(it) and not has_any(it, TROUBLE_WORDS))
    frequent = [word for word, times in seen.most_common() if times > _OFTEN * seen.total() + 1]
    common = frequent[: len(OUTCOMES)]
    are_nearly_all = sum(seen[word] for word in common) > _NEARLY_ALL * seen.total()
    is_likely = are_nearly_all and len(common) > 1 and seen[common[1]] > _A_SIDE * seen.total()
    known = {read_winner(word, codes) for word in frequent}
    lacking = [name for at, name in enumerate(OUTCOMES) if at not in known]
    unknown = [word for word in common if read_winner(word, codes) is None]
    pairs = [f"{name}={word[:60]}" for name, word in zip(lacking, unknown, strict=False)]
    return Option("code", pairs) if pairs and is_likely and seen.total() >= FEWEST_WINNERS else None


def _codes_by_hands(sample: Sample, name: str, layout: Layout) -> Option | None:
    """For a field whose three values go with the winners that the cards or totals give."""
    if len(sample.cells(name)) != len(OUTCOMES) or sample.holds(name, "winner"):
        return None
    outcomes = outcomes_of(sample, layout.without("winner"))
    cells = sample.records.column(name).to_list()
    pairs = Counter(pair for pair in zip(outcomes, cells, strict=True) if pair[0] >= 0 and pair[1])
    usual = {int(outcome): cell for (outcome, cell), _ in reversed(pairs.most_common())}
    are_distinct = len({*usual.values()}) == len(OUTCOMES)
    if not are_distinct or sum(pairs[it] for it in usual.items()) < GOOD_FIT * pairs.total():
        return None
    return Option("code", [f"{OUTCOMES[at]}={usual[at][:60]}" for at in sorted(usual)])


def check_codes(sample: Sample, layout: Layout, is_stated: bool) -> None:
    """Ask about the winner's column if it has unknown words, or about one that could be it."""
    for name in map(str, layout.columns.get("winner", ())[:1]):
        remedy = code_options(list(sample.cells(name).elements()), sample.options.codes)
        if remedy and not (is_stated and sample.holds(name, "winner")):
            raise Question(
                f"column {quoted(name)} writes winners in unknown words or numbers; say which is "
                "which, swapping as needed: ",
                _codes_by_hands(sample, name, layout) or remedy,
            )
    for name in () if layout.has("winner") or is_stated else sample.free(layout):
        is_other = has_any(name, OTHER_HAND_WORDS) or "stake" in roles_of(name)
        if not is_other and (remedy := _codes_by_hands(sample, name, layout)):
            column = Option("column", f"winner={sample.records.fields.columns.index(name) + 1}")
            raise Question(
                f"column {quoted(name)} seems to hold the winners in codes; give ",
                *(Option("ignore", name), ", or ", column, " ", remedy),
            )
