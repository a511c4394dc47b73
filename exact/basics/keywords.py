"""Messages are written with the commands' flags. Python callers read them with keywords."""

import re
import shlex

_QUOTED = r"""(?: '(?:[^'\\]|\\.)*' | "(?:[^"\\]|\\.)*" )"""
_VALUE = rf"""(?:
    \w+= (?: {_QUOTED} | [^\s;)]*[^\s;),] )                     # winner=3, or banker=4,player=5
  | (?<=--ignore\ ) (?: {_QUOTED} | \w+ )
  | (?: [0-9][0-9.%]* | [A-Z]+ | gross | net | winnings | pays | cp1252 ) (?![\w'])
)"""
_OPTION = re.compile(
    rf"""
    (?<!\w) {_QUOTED}                                           # users' own text, which stays
  | (?<![^\s(]) --(?P<flag>[a-z]+(?:-[a-z]+)*) (?![\w/.])
    (?P<values> (?:\ {_VALUE} (?:\ --(?P=flag)\ {_VALUE})* )? ) # with any repeats of the flag
    """,
    re.VERBOSE,
)
_SWITCHES = ("no-ties", "stacks", "check", "force", "centre")
_RENAMED = {"for": "price"}  # "for" is Python's own word


def _literal(value: str) -> str:
    if value.isdecimal() or re.fullmatch("[A-Z]+", value):
        return value
    try:
        return repr(" ".join(shlex.split(value)))
    except ValueError:  # a quote that never closes
        return repr(value)


def _keyword(found: re.Match[str]) -> str:
    if (flag := found["flag"]) is None:
        return found[0]
    keyword = _RENAMED.get(flag, flag.replace("-", "_"))
    if flag in _SWITCHES:
        return f"{keyword}=True{found['values']}"
    if not found["values"]:
        is_the_place = found.string[found.end() :].startswith(":")
        return keyword if is_the_place else f"{keyword}="
    values = [_literal(value.strip()) for value in found["values"].split(f" --{flag} ")]
    return f"{keyword}={values[0]}" if len(values) == 1 else f"{keyword}=[{', '.join(values)}]"


def as_keywords(message: str) -> str:
    """So "give --hands 100 or --no-ties" becomes "give hands=100 or no_ties=True"."""
    return _OPTION.sub(_keyword, message)
