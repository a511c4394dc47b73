"""One file, from its bytes or objects to all that it has to be judged on."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from exact.basics.errors import InputError, quoted, with_flags
from exact.logs import refusals
from exact.logs.claims import Claims, claims_in
from exact.logs.counts import Counts
from exact.logs.fields import Source
from exact.logs.folding import folded
from exact.logs.hands import Hands
from exact.logs.ledger import Account, Ledger
from exact.logs.options import ReadingOptions
from exact.logs.overlap import Disagreement
from exact.logs.reported import Miscount, Reported
from exact.logs.sources.files import Sources
from exact.logs.summaries import MOST_HANDS_OF_A_SUMMARY, Summary, Tallies
from exact.logs.table_set import TableSet
from exact.reading.grids import is_text
from exact.reading.streams import Stream

Read = Hands | Counts | Claims | Miscount | Disagreement


class Log:
    def __init__(self, file: str, ledger: Ledger, options: ReadingOptions) -> None:
        self.file, self._ledger, self._options = file, ledger, options
        self._tallies, self._first_account = Tallies(), len(ledger.accounts)
        self._sources = Sources(file, ledger, options, self._tallies)
        self._tables = TableSet(options, self._tallies)
        self._winners = np.zeros(3, dtype=object)
        self._rows = 0  # that read as hands or wagers

    @property
    def accounts(self) -> list[Account]:
        return self._ledger.accounts[self._first_account :]

    def read_stream(self, stream: Stream) -> Iterator[Read]:
        text = stream if is_text(stream) else None
        try:
            yield from self._read(self._sources.of_stream(stream), text)
        except InputError as error:
            shown = str(error).replace("⏎", "")
            if text and ("\ufffd" in shown or not (shown.isascii() or "utf" in text.encoding)):
                remedy = "if that looks garbled, name the file's --encoding"
                raise InputError(f"{with_flags(error)}; {remedy}") from None
            raise

    def read_objects(self, hands: Any) -> Iterator[Read]:
        return self._read(self._sources.of_objects(hands), None)

    def _counted(self, hands: Hands) -> Hands:
        self._winners, self._rows = self._winners + hands.winner_counts, self._rows + len(hands)
        hands.account.input.hands += int(hands.winner_counts.sum())
        return hands

    def _read(self, source: Source, text: Stream | None) -> Iterator[Read]:
        source, tables = folded(source, self._options), self._tables
        for first in source.firsts:
            tables.open(first)
        tables.find_overlaps()
        if not tables.has_hands:
            tables.raise_first_error()
        # The first few hands wait, since they may turn out to be the lines of a summary.
        waiting: list[Hands] = []
        for fields in chain(source.firsts, source.later):
            for hands in tables.hands(fields):
                waiting.append(self._counted(hands))
                if self._rows > MOST_HANDS_OF_A_SUMMARY:
                    yield from waiting
                    waiting = []
        summary = self._tallies.summary(self._options.no_ties)
        if self._are_a_summary(waiting, summary):
            self._winners[:], self._rows, waiting = 0, 0, []
            tables.take_back()
        yield from waiting
        yield from (self._counted(it) if isinstance(it, Hands) else it for it in tables.joined())
        yield from self._reported(
            Reported(summary, tables.close(), self.accounts, self._options), text
        )

    def _are_a_summary(self, hands: Sequence[Hands], summary: Summary) -> bool:
        prose = sum(it.unreadable for it in self.accounts if it.is_printed)
        if not 0 < self._rows + prose <= MOST_HANDS_OF_A_SUMMARY or any(
            it.cards is not None or it.counts is not None for it in hands
        ):
            return False
        has_claims = bool(claims_in(summary, self._options).figures)
        lacks_winners = all(each.winners is None for each in hands)
        return bool(summary.rows) or has_claims or (summary.has_sides and lacks_winners)

    def _reported(self, reported: Reported, text: Stream | None) -> Iterator[Read]:
        claims = claims_in(reported.summary, self._options)
        if self._rows:
            yield from reported.against(Counts(tuple(map(int, self._winners))))
        elif counts := reported.counts():
            yield counts
        elif claims.figures:
            claims.check_stands_alone()
            self.accounts[0].input.kind += ": reported results"
            self.accounts[0].input.columns, self.accounts[0].input.hands = "", claims.hands or 0
        else:
            raise self._no_hands(text)
        if claims.figures or claims.passed_over:
            yield claims

    def _no_hands(self, text: Stream | None) -> InputError:
        self._tables.raise_first_error()
        examples = [example for account in self.accounts for example in account.examples]
        if examples and not self.accounts[0].is_printed:
            return InputError(
                f"line {examples[0].line}: {examples[0].text}; no row could be read, so check "
                "--column and --code"
            )
        lines = text.first_block.start(300).lines if text else []
        if self._options.pattern is not None and lines:
            return InputError(
                f"no line matches --pattern, the first being {quoted(lines[0])}; mend it"
            )
        return refusals.no_hands(lines, [reader.sample for reader in self._tables.readers.values()])
