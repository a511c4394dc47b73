"""What publishing does to the files that are already in its folder."""

import hashlib
import os
import zipfile
from pathlib import Path

import pytest

from tests.publishing.conftest import contents

SMALL = 'formats = ["markdown", "csv"]\n[[tables]]\nname = "edges"\ndecks = [1, 8]\n'


def test_check_writes_nothing_and_shows_what_differs(run, save, tmp_path):
    save("tables/plan.toml", SMALL)
    assert run("publish --check").status == 3
    assert len(contents(tmp_path)) == 1
    assert run("publish").status == run("publish --check").status == 0
    table = tmp_path / "tables/edges.md"
    table.write_text(table.read_text().replace("1.0579", "1.0597"))
    before, result = contents(tmp_path), run("publish --check")
    assert (result.status, contents(tmp_path)) == (3, before)
    assert all(text in result.out for text in ("edges.md", "1.0579", "1.0597"))


def test_other_files_are_left_alone(run, refused, save, tmp_path):
    save("out/README.md", "mine")
    assert "not written by" in refused("publish --out out", save("plan.toml", SMALL))
    (tmp_path / "out/README.md").rename(tmp_path / "out/mine.md")
    run("publish plan.toml --out out")
    assert (
        "edges.md" in run("publish --out out", save("plan.toml", SMALL.replace("edges", "new"))).err
    )
    assert {"mine.md", "edges.md", "new.md"} <= set(map(str, contents(tmp_path / "out")))


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_run_leaves_earlier_tables_whole(run, save, tmp_path, monkeypatch, failure):
    run("publish --out out", save("plan.toml", SMALL))
    save("plan.toml", SMALL.replace("[1, 8]", "[2]"))
    before, write = contents(tmp_path), Path.write_bytes

    def failing(path, data):
        write(path, data[:5])
        if b"house_edge" in data:
            raise failure

    monkeypatch.setattr(Path, "write_bytes", failing)
    assert run("publish plan.toml --out out").status in (2, 130)
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_a_link_cannot_lead_outside(refused, save, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/site").symlink_to(save("elsewhere/x", "").parent)
    assert "outside" in refused(
        "publish --out out", save("plan.toml", SMALL.replace("csv", "html"))
    )


def test_what_a_killed_run_wrote_aside_is_cleared(run, save, tmp_path):
    save("plan.toml", SMALL)
    save(".publishing-x1/0", "half a file")
    save(".publishing-notes/mine.txt", "not ours")
    assert run("publish plan.toml").status == 0
    assert [path.name for path in tmp_path.glob(".publishing-*")] == [".publishing-notes"]


@pytest.fixture
def published(run, save, tmp_path):
    """The folder `out`, whose plan has changed since."""
    run("publish --out out", save("plan.toml", SMALL))
    save("plan.toml", SMALL.replace("[1, 8]", "[2]"))
    return tmp_path / "out"


def test_the_hash_of_each_file_is_recorded(published):
    sha256 = hashlib.sha256((published / "edges.md").read_bytes()).hexdigest()
    assert f"{sha256}  edges.md" in (published / ".published").read_text().splitlines()


def test_files_that_nobody_touched_are_replaced(run, published):
    assert run("publish plan.toml --out out").status == 0
    assert "2 decks" in (published / "edges.md").read_text()
    assert not (published / ".replaced").exists()


def test_new_line_ends_are_no_edit(run, published):
    for path in published.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert run("publish plan.toml --out out").status == 0


@pytest.mark.parametrize("name", ["edges.md", "README.md", "edges.tidy.csv"])
def test_an_edit_stops_the_run_before_anything_is_written(refused, published, name):
    (published / name).write_text("my own words")
    before = contents(published)
    assert f"{name} (edited since publishing)" in refused("publish plan.toml --out out")
    assert contents(published) == before


def test_an_edit_is_still_known_after_its_table_has_left_the_plan(run, refused, save, published):
    (published / "edges.md").write_text("my own words")
    run("publish --out out", save("other.toml", SMALL.replace("edges", "other")))
    assert "edges.md (edited" in refused("publish plan.toml --out out")


def test_without_the_record_nothing_is_replaced(refused, published):
    (published / ".published").unlink()
    assert "not written by" in refused("publish plan.toml --out out")


def test_a_deleted_file_is_written_again(run, published):
    (published / "README.md").unlink()
    run("publish plan.toml --out out")
    assert (published / "README.md").is_file()


def test_force_keeps_a_copy_of_each_edit(run, published):
    for words in ("first edit", "second edit"):
        (published / "edges.md").write_text(words)
        assert ".replaced" in run("publish plan.toml --out out --force").err
    assert contents(published / ".replaced") == {
        Path("1/edges.md"): b"first edit",
        Path("2/edges.md"): b"second edit",
    }
    assert run("publish plan.toml --out out --check").status == 0


def test_a_check_says_when_publishing_again_needs_force(run, published):
    assert "--force" not in run("publish plan.toml --out out --check").out
    (published / "edges.md").write_text("my own words")
    assert "--force" in run("publish plan.toml --out out --check").out


def test_force_does_not_replace_a_folder(refused, published):
    (published / "edges.md").unlink()
    (published / "edges.md").mkdir()
    assert "in the way" in refused("publish plan.toml --out out --force")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_file_keeps_its_mode(run, published, mode):
    for name in ("edges.md", ".published"):
        (published / name).chmod(mode)
    assert run("publish plan.toml --out out").status == 0
    assert "2 decks" in (published / "edges.md").read_text()
    assert {(published / it).stat().st_mode & 0o777 for it in ("edges.md", ".published")} == {mode}


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_a_link_is_written_through(run, published, tmp_path, link):
    target = (published / "edges.md").rename(tmp_path / "served.md")
    link(published / "edges.md", target)
    assert run("publish plan.toml --out out").status == 0
    assert (published / "edges.md").samefile(target)
    assert "2 decks" in target.read_text()


def test_a_link_to_somebody_elses_file_is_not_written_through(refused, save, published):
    (published / "edges.md").unlink()
    (published / "edges.md").symlink_to(mine := save("mine.md", "my own words"))
    assert "edges.md (edited" in refused("publish plan.toml --out out")
    assert mine.read_text() == "my own words"


@pytest.mark.parametrize(
    ("name", "target"), [(".published", "../mine.md"), ("README.md", "edges.md")]
)
def test_a_link_that_would_lose_a_file_is_refused(refused, save, published, name, target):
    save("mine.md", "my own words")
    (published / name).unlink()
    (published / name).symlink_to(target)
    assert "link" in refused("publish plan.toml --out out --force")


@pytest.fixture
def renamed(run, save, published):
    """The folder `out`, published again since its table was renamed."""
    run("publish --out out", save("plan.toml", SMALL.replace("edges", "new")))
    return published


def test_a_check_fails_until_a_renamed_tables_files_are_deleted(run, renamed):
    result = run("publish plan.toml --out out --check --format json")
    stale = [difference["file"] for difference in result.json["differences"]]
    assert (result.status, stale) == (3, ["edges.md", "edges.tidy.csv"])
    for name in stale:
        (renamed / name).unlink()
    assert run("publish plan.toml --out out --check").status == 0


def test_force_moves_a_renamed_tables_files_aside(run, renamed):
    old = (renamed / "edges.md").read_bytes()
    assert "--force" in run("publish plan.toml --out out --check").out
    run("publish plan.toml --out out --force")
    assert run("publish plan.toml --out out --check").status == 0
    assert not (renamed / "edges.md").exists()
    assert (renamed / ".replaced/1/edges.md").read_bytes() == old


@pytest.mark.parametrize(("link", "target"), [("edges.md", "new.md"), ("new.md", "edges.md")])
def test_an_old_name_that_is_linked_to_the_new_page_stays(run, renamed, link, target):
    (renamed / "new.md").replace(renamed / target)
    (renamed / link).unlink(missing_ok=True)
    (renamed / link).symlink_to(target)
    assert run("publish plan.toml --out out --force").status == 0
    assert (renamed / "edges.md").samefile(renamed / "new.md")
    assert run("publish plan.toml --out out --check").status == 0


def test_a_broken_link_is_named(refused, published):
    (published / "edges.md").unlink()
    (published / "edges.md").symlink_to("nowhere.md")
    assert "edges.md is a link to a file that does not" in refused("publish plan.toml --out out")


def test_force_moves_nothing_from_outside_the_folder(run, save, published):
    mine = save("mine.md", "my own words")
    with (published / ".published").open("a") as manifest:
        manifest.write(f"../mine.md\n{mine}\n")
    assert run("publish plan.toml --out out --force").status == 0
    assert mine.exists()


@pytest.mark.slow
def test_files_of_an_unchecked_format_are_not_left_over(run, save):
    save("plan.toml", 'unchecked = ["csv", "html"]\n' + SMALL.replace('"csv"', '"csv", "html"'))
    assert run("publish plan.toml").status == run("publish plan.toml --check").status == 0


def test_a_sheet_may_share_a_folder_with_a_plan(run, published):
    lines = ["publish plan.toml --out out", "publish --bet tie --decks inf --out out"]
    assert [run(f"{line} --force").status for line in lines] == [0, 0]
    assert [run(f"{line} --check").status for line in lines] == [0, 0]


@pytest.fixture
def workbook(run, save, tmp_path):
    run("publish", save("plan.toml", 'formats = "xlsx"\n[[tables]]\nname = "edges"\n'))
    return tmp_path / "tables.xlsx"


def repack(path, change=bytes):
    with zipfile.ZipFile(path) as book:
        members = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_STORED) as book:
        for name, member in members.items():
            book.writestr(name, change(member))


def test_a_workbook_that_another_machine_packed_is_up_to_date(run, workbook):
    repack(workbook)
    assert run("publish plan.toml --check").status == run("publish plan.toml").status == 0
    assert run("publish plan.toml --digits 2").status == 0  # and it is not taken for an edit


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: repack(path, lambda member: member.replace(b"Banker", b"Bonker")),
        lambda path: path.write_bytes(path.read_bytes()[:2000]),
        lambda path: path.write_bytes((data := path.read_bytes())[:99] + bytes(99) + data[198:]),
    ],
)
def test_a_changed_or_damaged_workbook_differs(run, workbook, spoil):
    spoil(workbook)
    assert run("publish plan.toml --check").status == 3
