"""The examples in the README, the manual and --help run as written."""

import doctest
import re
from pathlib import Path

import pytest

import exact
from exact.cli.main import COMMANDS
from exact.reports.parts.measures import MEASURES
from exact.rules.conditions.vocabulary import WORDS
from tests.counting.test_counting import BY_VALUE

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
STATUSES = {
    "verify log.csv --game ez --decks 6 --format html": 3,  # it was dealt from eight decks
    "verify ledger.csv --top-ups": 4,  # two hands are too few
    "verify results.txt --code banker=0 --code player=1 --code tie=2": 4,  # five hands are too few
}
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{file} has no heading {anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, run, save):
    text, names = page.read_text(encoding="utf-8"), {}
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if named := re.match(r"# (\S+\.\w+)\n", block):
            has_no_comments = named[1].endswith(".json")
            save(named[1], block.removeprefix(named[0]) if has_no_comments else block)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif kind == "console":
            for line, shown in re.findall(
                r"^\$ exact (.*)\n((?:[^$].*\n|\n)*)", block, re.MULTILINE
            ):
                command, _, target = line.partition(" > ")
                result = run(command)
                assert result.status == (3 if re.search("wrong|inconsistent", shown) else 0), (
                    result.err
                )
                if target:
                    save(target, result.out)
                else:
                    assert doctest.OutputChecker().check_output(shown, result.out, FLAGS), (
                        result.out
                    )


# The examples of prove need a simulator, and tests/proving runs them.
@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "prove"])
@pytest.mark.slow
def test_help_examples(command, run, save):
    save("log.csv", run("deal --hands 3000").out)
    save("ledger.csv", "winner,bet,stake,bankroll\nplayer,player,10,110\ntie,player,10,610\n")
    save("results.txt", "0 1 2 1 0")
    save("shoes.csv", BY_VALUE)
    examples = re.findall(
        r"^ +exact (.*)", run(f"{command} --help").out.partition("Examples:")[2], re.MULTILINE
    )
    assert examples
    for example in examples:
        assert run(example).status == STATUSES.get(example, 0), example


def test_the_manual_names_every_word_column_and_call():
    parts = {part for word in WORDS for part in word.split(".")}
    for page, names in {"games": parts, "publishing": MEASURES, "library": exact.__all__}.items():
        text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
        missing = [name for name in names if name not in text and name != "__version__"]
        assert not missing, f"describe these in docs/{page}.md"
