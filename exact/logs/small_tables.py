"""A few rows that sum a run up, though they may read as three hands."""

from exact.basics.errors import InputError
from exact.logs.fields import FieldTable
from exact.logs.headings import words_of
from exact.logs.labels import SHARE_WORDS
from exact.logs.summaries import MOST_HANDS_OF_A_SUMMARY, Tallies
from exact.logs.table_reader import TableReader

_COUNTING_WORDS = {"count", "counts", "frequency", "wins", "times", *SHARE_WORDS}


def _lists_hands(reader: TableReader) -> bool:
    reading = reader.reading
    rows = max((len(reader.sample.filled(name)) for name in reading.result_fields), default=0)
    return reading.has_cards or bool(reading.winner_token) or rows > MOST_HANDS_OF_A_SUMMARY


def is_a_summary(table: FieldTable, reader: TableReader | None) -> bool:
    """Whether it gives one set of figures for the outcomes. `reader` is None if it was refused."""
    if not table.as_summary or (reader and _lists_hands(reader)):
        return False
    tallies = Tallies()
    tallies.add_rows(table.as_summary)
    summary = tallies.summary(no_ties=True)
    is_one_record = len(table.as_summary) == 2
    if (summary.rows == 1 or (summary.rows and is_one_record)) and not summary.are_digits:
        return True
    is_counted = any(_COUNTING_WORDS.intersection(words_of(it)) for it in table.as_summary[0])
    roles = set(reader.reading.columns) if reader else set()
    if roles in ({"winner"}, {"winner", "count"}) and is_counted and not summary.rows:
        raise InputError(
            "this looks like a summary, but its figures cannot all be read; give a count or "
            "a share for each of Banker, Player and Tie, here or with --counts"
        )
    return False
