import pytest


@pytest.mark.parametrize(
    ("typed", "offered"), [("exact od", "odds"), ("exact odds --dec", "--decks")]
)
def test_the_shell_is_offered_commands_and_options(run, monkeypatch, typed, offered):
    monkeypatch.setenv("_EXACT_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", typed)
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
    assert run("").out.split() == [offered]
