"""Do the tests bite? Each change is made in a copy of the tree, whose tests must then fail.

Usage: python benchmarks/mutants.py [tableau] [code] [control]

The same tests are first run with nothing changed, and must pass. `control` does only that.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
GAME = "catalogue/games/punto-banco.toml"
# For each test file: a source file, text in it, and what that text becomes.
CHANGES = {
    "engine/test_exactness": [
        ("engine/stacking.py", " + (both & 1)", ""),
        ("engine/polynomial.py", "FLOAT_BOUND = 2**53", "FLOAT_BOUND = 2**54"),
        ("engine/polynomial.py", "INT64_BOUND = 2**63", "INT64_BOUND = 2**64"),
        ("engine/polynomial.py", "INT64_BOUND = 2**63", "INT64_BOUND = 2**62"),
        ("engine/polynomial.py", "max(counts) < _TABLED", "max(counts) <= _TABLED"),
        ("engine/ranks_and_suits.py", "if bound < INT64_BOUND", "if bound < 2 * INT64_BOUND"),
        ("engine/ranks_and_suits.py", ", 2147483549)", ")"),
        ("pricing/outcome_counts.py", "most < INT64_BOUND", "most < 2 * INT64_BOUND"),
    ],
    "engine/test_against_twin": [
        ("catalogue/bets.toml", "pays = 215", "pays = 216"),
        ("catalogue/bets.toml", "pays = 500", "pays = 400"),
        ("catalogue/bets.toml", "pays = 0.54", "pays = 0.55"),
        (GAME, '"5%"', '"4%"'),
        ("engine/payouts.py", "- self.ev**2", "+ self.ev**2"),
    ],
    "engine/test_published": [
        ("catalogue/games/7-up.toml", '"9:5"', '"2:1"'),
        ("catalogue/games/no-commission.toml", '"1:2"', '"2:3"'),
        ("engine/payouts.py", "/ (1 - self.push_rate) if", "/ (1 + self.push_rate) if"),
    ],
    "verification/test_verify_checks": [
        ("verification/statistics.py", "POWER = 0.9", "POWER = 0.8"),
        ("verification/statistics.py", "- drift * sqrt(size)", ""),
        ("verification/statistics.py", "(len(table) - 1) ** 2", "len(table) ** 2"),
        ("basics/bounds.py", "log(2 / alpha)", "log(0.1 / alpha)"),
        ("verification/statistics.py", "LEAST_EXPECTED = 5", "LEAST_EXPECTED = 0.01"),
        ("verification/fair_game.py", "BIAS_MARGIN = 2", "BIAS_MARGIN = 1"),
        ("verification/frequencies.py", " / sum(weights.values())", " / 12"),
        ("verification/checks/repeats.py", "comb(self.shoes, 2) / alpha", "1 / alpha"),
        ("verification/checks/shoes.py", "np.any(counts > held", "np.any(counts >= held"),
    ],
    "engine/test_compiled": [
        ("engine/compiled/kernel.ll", "%fewer = $sub", "%fewer = $add"),
        ("engine/compiled/program.py", "0 if partner is None else 1", "1"),
        ("reading/shoes/arrays.py", "{first + row}", "{row}"),
    ],
    "long_run/test_risk": [
        ("long_run/barriers.py", "/ unit) - 1", "/ unit)"),
        ("long_run/sums.py", "(coups * size - above)", "(coups * size)"),
        ("long_run/limited_play.py", "self._low + down", "self._low"),
        ("long_run/steps.py", "NEGLIGIBLE = 1e-18", "NEGLIGIBLE = 1e-6"),
        ("long_run/fourier.py", "return 8 * EPSILON * (log2(size) + 1)", "return -1e-13"),
        ("basics/approximate.py", "while round(low, places) != round(high, places)", "while False"),
    ],
    "verification/test_verify_money": [
        ("logs/cells/amounts.py", '"-${1}${2}"', '"${1}${2}"'),
    ],
    "peeking/test_peek": [
        ("engine/sights.py", " + named_tens * (card == 0)", ""),
        ("peeking/peek.py", "groups[two]] *= 2", "groups[two]] *= 1"),
        ("peeking/splits.py", "piece << (_PIECE_BITS * at)", "piece"),
    ],
    "reading/test_game_files": [
        ("reading/files/text.py", ', "cp1252")', ")"),
    ],
    "logs/test_log_properties": [
        ("logs/ledger.py", " + later.unreadable_rows,", ","),
    ],
    "cli/test_odds_command": [
        ("basics/numbers.py", "(2 * rest == bottom and scaled % 2)", "2 * rest == bottom"),
        ("basics/numbers.py", 'ratio - 1 if "for" in joint else ratio', "ratio"),
    ],
    "publishing/test_publish": [
        ("reports/formats/escaping.py", "return html.escape(plain(text))", "return plain(text)"),
        ("reports/formats/escaping.py", """return "'" + text if""", "return text if"),
        ("reports/formats/escaping.py", '"&%$#_{}"', '"&%#_{}"'),
        ("publishing/data_files.py", "rows[:-1] if table.has_total else ", ""),
        ("publishing/workbook.py", "_stored(cell)", "round(float(cell.number), 6)"),
    ],
    "counting/test_counting": [
        ("counting/estimates.py", "/ (shoes - 1))", "/ shoes)"),
        (
            "counting/unseen_cards.py",
            "size + dealt.burnt[dealt.shoe] - dealt.start",
            "size - dealt.start",
        ),
    ],
}


def tableau():
    text = (ROOT / "exact" / GAME).read_text(encoding="utf-8")
    for line, key, cells in re.findall(r"^((\w+) = \[([\d, ]*)\])$", text, re.MULTILINE):
        for total in range(10):
            changed = sorted({int(cell) for cell in re.findall(r"\d", cells)} ^ {total})
            yield "engine/test_published", GAME, f"\n{line}", f"\n{key} = {changed}"


def code():
    return ((tests, *change) for tests, changes in CHANGES.items() for change in changes)


def status_of(copy, tests):
    command = [sys.executable, "-B", "-m", "pytest", "-n0", "-xq", "-m", "", f"tests/{tests}.py"]
    return subprocess.run(command, cwd=copy, capture_output=True, check=False).returncode


def is_caught(copy, tests, file, old, new):
    path = copy / "exact" / file
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    status = status_of(copy, tests)
    path.write_text(text, encoding="utf-8")
    return status == 1


def copy_tree(copy):
    """Every file that git knows or would add, since tests also read the docs and the citation."""
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)


def check_control(copy, mutants):
    """A test that fails with nothing changed would seem to catch everything."""
    for _, file, old, _ in mutants:
        text = (copy / "exact" / file).read_text(encoding="utf-8")
        assert old in text, f"{old!r} is no longer in {file}"
    for tests in dict.fromkeys(tests for tests, *_ in mutants):
        assert status_of(copy, tests) == 0, f"{tests} fails with nothing changed"
    print("The tests pass with nothing changed", flush=True)


if __name__ == "__main__":
    parts = [part for part in (tableau, code) if part.__name__ in sys.argv] or [tableau, code]
    mutants = [mutant for part in parts for mutant in part()]
    with tempfile.TemporaryDirectory() as scratch:
        copy_tree(Path(scratch))
        check_control(Path(scratch), mutants)
        if "control" in sys.argv:
            sys.exit()
        missed = [mutant for mutant in mutants if not is_caught(Path(scratch), *mutant)]
    print(f"{len(mutants) - len(missed)} of {len(mutants)} caught", *missed, sep="\n")
    sys.exit(bool(missed))
