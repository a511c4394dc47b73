"""The names that a release shows to programs. `python -m tests.released.interface` prints them."""

import contextlib
import csv
import inspect
import io
import json
import re
import tempfile
from pathlib import Path

import exact
from exact.cli.main import main

COMMANDS = (
    "odds --stake 5",
    "games",
    "solve",
    "formula",
    "removal",
    "count --bet ox-6 --shoes 20 --trigger 1",
    "scan {folder}/shoes.csv",
    "deal --hands 2",
    "deal --stacks",
    "verify {folder}/log.csv",
    "publish --game ez --out {folder}/out",
)


def printed(line):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        main(line.split())
    return out.getvalue()


def keys_in(data):
    if isinstance(data, list):
        return {key for item in data for key in keys_in(item)}
    if not isinstance(data, dict):
        return set()
    return set(data).union(*(keys_in(value) for value in data.values()))


def objects(folder):
    odds, game = exact.odds(), exact.load_game()
    removal, count = exact.removal("tie"), exact.count("tie", shoes=2, trigger=1)
    verified, solution = exact.verify(folder / "log.csv"), exact.solve()
    yield from (game, game.tableau, game.shoe, game.bets["tie"], game.bets["tie"].rows[0])
    yield from (odds, odds.position, odds.bets["tie"], odds.bets["tie"].return_table[0])
    yield from (solution, solution.nearest[0], exact.formula(), next(exact.scan([[4] * 10])))
    yield from (removal, removal.bets["tie"], removal.bets["tie"].tags)
    yield from (count, count.bets["tie"], count.bets["tie"].perfect, count.dealer)
    yield from (verified, verified.diagnosis, verified.findings[0], verified.inputs[0])
    yield from (verified.tests[0], verified.returns[0], verified.findings[0].examples[0])
    yield exact.publish({"formats": "csv", "tables": [{"name": "a"}]}, folder / "a")


def interface(folder):
    (folder / "shoes.csv").write_text("4," * 9 + "4")
    (folder / "bug.toml").write_text("tableau.player_draws = [0, 1, 2, 3, 4]")
    (folder / "log.csv").write_text(printed(f"deal --game {folder}/bug.toml"))
    found = {"names": exact.__all__}
    for name in exact.__all__:
        if callable(call := getattr(exact, name)) and not name.startswith("Input"):
            parameters = inspect.signature(call).parameters.values()
            found[f"keywords of {name}"] = [it.name for it in parameters]
            found[f"order of {name}"] = [
                f"{at}:{it.name}"
                for at, it in enumerate(parameters)
                if it.kind is it.POSITIONAL_OR_KEYWORD
            ]
    for each in objects(folder):
        found[f"attributes of {type(each).__name__}"] = [it for it in dir(each) if it[0] != "_"]
    for command in COMMANDS:
        line = command.format(folder=folder)
        found[f"JSON of {command}"] = keys_in(json.loads(printed(f"{line} --format json")))
        found[f"CSV of {command}"] = next(csv.reader(io.StringIO(printed(f"{line} --format csv"))))
    return {what: sorted(names) for what, names in found.items()}


def flags_of(command):
    return set(re.findall(r"(?m)^  (--[a-z-]+)", printed(f"{command} --help")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        names = interface(Path(scratch))
    names |= {f"flags of {it.split()[0]}": sorted(flags_of(it.split()[0])) for it in COMMANDS}
    lines = (f"  {json.dumps(what)}: {json.dumps(listed)}" for what, listed in names.items())
    print("{", ",\n".join(lines), "}", sep="\n")
