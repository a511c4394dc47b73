"""Hostile surroundings, mutated input, and the near side of each limit."""

import errno
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import tabulate

import exact
from tests import fuzz
from tests.logs.test_verify_reading import TEXT

EXACT = [sys.executable, "-m", "exact"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.mark.parametrize("target", fuzz.TARGETS)
@pytest.mark.slow
def test_mutated_input_is_read_soundly_or_refused_with_a_remedy(target, tmp_path):
    """Each target checks what it read, and a sample that was not mutated must be read."""
    parse, samples = fuzz.TARGETS[target]
    for text in samples if target not in ("numbers", "logs") else ():
        (tmp_path / "input").write_text(text, encoding="utf-8")
        parse(text, tmp_path / "input")
    seeds = range(15 if target == "logs" else 60)
    assert {fuzz.attempt(target, seed, tmp_path) for seed in seeds} == {True, False}


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*EXACT, "deal", "--hands", "1e12"], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == 0


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.slow
def test_ctrl_c_ends_quietly():
    # A shell's background job ignores Ctrl-C, and so would its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*EXACT, "verify", "-"], stdin=subprocess.PIPE, preexec_fn=heed, **PIPES
    ) as process:
        # The write returns only once most of it has been read, so verification is under way.
        process.stdin.write(TEXT.encode() * 400)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
        assert out == b""
        assert err.strip() == b""
        assert process.returncode == 130


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full disk")
def test_a_full_disk_gets_one_message():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*EXACT, "odds"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 2
    assert done.stderr.count(b"\n") == 1


@pytest.mark.slow
def test_a_terminal_that_is_not_utf8():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert rb"\xe9galit\xe9" in subprocess.check_output([*EXACT, "games"], env=ascii_only)
    assert "égalité".encode() in subprocess.check_output([*EXACT, "games", "tie"], env=ascii_only)


def test_plain_odds_import_nothing_heavy():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", *EXACT[1:], "odds"], **PIPES, check=True
    )
    assert not any(name in imports.stderr for name in (b" polars", b" sympy", b" llvmlite"))


def test_public_names_are_what_they_say():
    for name in set(exact.__all__) - {"__version__"}:
        assert getattr(exact, name).__name__ == name
        assert not any(
            (Path(exact.__file__).parent / f"{name}{end}").exists() for end in ("", ".py")
        )


def bets_of(count, rows):
    return [exact.Bet(f"b{at}", [("tie", 1)] * rows) for at in range(count)]


@pytest.mark.parametrize(
    ("limit", "attempt"),
    [
        (10**7, exact.Shoe.from_decks),
        (52 * 10**7, lambda n: exact.Shoe.from_values([n - 9] + [1] * 9)),
        (1000, lambda n: next(exact.deal(1, decks=n))),
        (200, lambda n: exact.Row("tie", "1".rjust(n, "0"))),
        (10**30, lambda n: exact.Row("tie", n)),
        (1000, lambda n: exact.render(exact.odds(), digits=n)),
        (200, lambda n: bets_of(1, n)),
        (2000, lambda n: exact.Game("g", exact.load_game().tableau, bets_of(n, 1))),
        (1000, lambda n: exact.Row("tie", 1, "x" * n)),
        (1000, lambda n: exact.Row("tie".ljust(n), 1)),
        (30, lambda n: exact.Row("not " * n + "tie", 1)),
        (1000, lambda n: exact.Row(f"margin < {n}", 1)),
        (1000, lambda n: exact.removal("tie", tags={"8": n}, centre=True)),
        (2000, lambda n: exact.count("tie", trigger=n, shoes=2)),
        (64, lambda n: exact.outcome_counts([[4] * 10], workers=n)),
    ],
)
def test_each_limit_from_both_sides(limit, attempt):
    assert attempt(limit) is not None
    with pytest.raises(exact.InputError, match=r"limit|at most|more than|from 1 to|numbers to"):
        attempt(limit + 1)


def test_deep_nesting_is_refused(refused, save):
    assert "dotted" in refused("odds --game", save("g.toml", "name" + ".a" * 400_000 + " = 1"))
    assert "nesting" in refused("odds --shoe", save("s.json", '{"shoe":' * 900 + "1" + "}" * 900))


def test_figures_of_thousands_of_digits(run, save):
    rows = (
        f'{{ when = "margin == {n % 10} and player.total == {n // 10}", pays = "1/{10**190 + n}" }}'
        for n in range(100)
    )
    result = run(
        "odds --format json --game", save("g.toml", f"[bets.x]\nrows = [{', '.join(rows)}]")
    )
    assert len(result.json["bets"]["x"]["variance"]) > 4300


@pytest.mark.slow
def test_limits_on_files_from_both_sides(run, refused, save):
    assert run("odds --game", save("g.toml", "decks = 1\n".ljust(10**6))).status == 0
    for depth in range(1, 22):
        save(f"{depth}.toml", f'extends = "{depth - 1}.toml"' if depth > 1 else "decks = 1")
    assert run("odds --game 20.toml").status == 0
    assert "20 files" in refused("odds --game 21.toml")
    assert exact.verify(save("log", TEXT + "#" * 10**7 + "\n")).verdict == "consistent"
    assert "10,000 rows" in refused("deal --hands 10001 --format html")
    assert run("deal --hands 10000 --format html").status == 0


def test_an_option_that_takes_many_values_may_be_repeated(run):
    assert run("odds --bet tie --bet banker --remove K --remove K").err == ""


def test_a_closed_pipe_on_windows_ends_quietly(run, monkeypatch):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=write, fileno=lambda: 1))
    monkeypatch.setattr(os, "dup2", lambda *_: None)
    assert run("odds").status == 0
    assert run("odds").err == ""


def test_text_is_measured_alike_with_wcwidth_or_without(monkeypatch):
    odds = exact.odds(bet=exact.Bet("莊對子莊對子", [("banker.pair", 11)]))
    before = exact.render(odds, "markdown")
    monkeypatch.setattr(tabulate, "wcwidth", SimpleNamespace(wcswidth=lambda it: len(it.encode())))
    monkeypatch.setattr(tabulate, "WIDE_CHARS_MODE", True)
    assert exact.render(odds, "markdown") == before


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("odds --game EZ-Baccarat", "did you mean 'ez'?"),
        ("compare ez --decks 6,8", "take the option again"),
        ("odds --game comma.toml", "write it like 1000 or 0.95"),
    ],
)
def test_everyday_slips(refused, save, line, remedy):
    save("comma.toml", '[bets.mine]\nrows = [{ when = "tie", pays = 1,000 }]')
    assert remedy in refused(line)
