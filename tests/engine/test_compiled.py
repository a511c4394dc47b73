"""The compiled kernel gives the same integers as NumPy, and as the twin."""

import random
import subprocess
import sys

import numpy as np
import pytest

import exact
from exact.engine.compiled import chooser
from exact.engine.compiled.machine import Machine
from tests import twin
from tests.engine.test_exactness import LAST_FLOAT, LAST_INT64, lopsided
from tests.engine.test_published import COUNTS

BOUNDS = [4, 5, 6, LAST_FLOAT, LAST_FLOAT + 1, LAST_INT64, LAST_INT64 + 1]


@pytest.fixture(params=["this processor", "the narrowest vectors"])
def both(request, monkeypatch):
    """Does some work without the extra, and then with every polynomial compiled."""

    def both(work):
        monkeypatch.setattr(chooser, "CHOOSER", chooser.Chooser())
        monkeypatch.setattr(chooser, "is_installed", lambda: False)
        plain = work()
        assert not chooser.CHOOSER._machines
        monkeypatch.setattr(chooser, "is_installed", lambda: True)
        monkeypatch.setattr(chooser, "_WORK_TO_START", 0)
        monkeypatch.setattr(chooser, "_SHOES_TO_LIST", 0)
        if request.param != "this processor":
            narrow = {it: Machine(it, 8, for_any_processor=True) for it in (np.float64, np.int64)}
            chooser.CHOOSER._machines.update(narrow)
        compiled = work()
        assert any(any(kernels.values()) for kernels in chooser.CHOOSER._kernels.values())
        return plain, compiled

    return both


def random_shoes(seed, kinds):
    """At both sides of each bound: even, lopsided, and with some kinds missing."""
    rng = np.random.default_rng(seed)
    shares = [rng.dirichlet([evenness] * kinds) for evenness in (50, 50, 1, 0.1, 0.03)]
    return np.array([rng.multinomial(size, each) for size in BOUNDS for each in shares])


def test_both_sides_of_each_bound_against_the_twin(both):
    shoes = [lopsided(size) for size in BOUNDS] + [[131, 0, 127, 0, 123, 0, 0, 77, 0, 0]]
    plain, compiled = both(lambda: exact.outcome_counts(shoes * 5).tolist())
    assert plain == compiled == [twin.value_counts(shoe) for shoe in shoes] * 5


@pytest.mark.parametrize("seed", range(4))
def test_random_tableaux_bets_and_shoes(both, seed):
    rng, standard = random.Random(seed), exact.load_game()
    rows = {total: rng.sample(range(10), rng.randint(0, 10)) for total in range(8)}
    tableau = standard.tableau.vary(player_draws=rng.sample(range(8), 5), banker_draws=rows)
    game = standard.vary(tableau=tableau, printed={"banker_2": "4"} if seed % 2 else {})
    on_values = [name for name, bet in exact.bets().items() if not bet.detail]
    bets = ["banker", *rng.sample(on_values, 5), *(["lucky-match"] if seed == 1 else [])]
    shoes = np.vstack([random_shoes(seed, 13)] * 2)
    plain, compiled = both(lambda: [(it.counts, it.ev) for it in exact.scan(shoes, bets, game)])
    assert plain == compiled


@pytest.mark.parametrize("count", [24, 31, 32, 33, 33_025])
def test_batches_that_end_within_a_block(both, count):
    shoes = np.random.default_rng(count).integers(1, 40, (count, 20), dtype=np.uint8)[:, ::2]
    plain, compiled = both(lambda: exact.outcome_counts(shoes, workers=2))
    assert np.array_equal(plain, compiled)


def test_a_count_is_the_same(both):
    plain, compiled = both(lambda: exact.count("panda-8", shoes=300, trigger=5).to_dicts())
    assert plain == compiled


def test_only_a_large_job_loads_the_compiler():
    script = """
import sys, numpy, exact
exact.odds(bet="dragon-7").bets["dragon-7"].ev
exact.outcome_counts(numpy.full((5000, 10), 30))
print("llvmlite" in sys.modules)
exact.outcome_counts(numpy.full((150_000, 10), 30))
print("llvmlite" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.split() == [b"False", b"True"]


@pytest.mark.parametrize("binding", ["raise OSError('no libllvmlite')", "# lacks every function"])
def test_a_broken_compiler_does_no_harm(save, tmp_path, binding):
    save("llvmlite/__init__.py", "")
    save("llvmlite/binding.py", binding)
    script = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
import numpy, exact
print(*exact.outcome_counts(numpy.tile([128] + [32] * 9, (150_000, 1)))[-1])
print("llvmlite" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert done.stdout.decode().split() == [*map(str, COUNTS[8][1:]), "True"]


def test_a_bad_count_far_down_is_refused_by_its_own_row():
    shoes = np.full((70_000, 10), 4)
    shoes[[40_000, 69_999], 3] = -1
    with pytest.raises(exact.InputError, match=r"shoes\[40000\]"):
        exact.outcome_counts(shoes)
