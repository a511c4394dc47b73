"""Showing by name the keywords that a function takes through `**`."""

from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def showing_keywords(annotations: Mapping[str, Any]) -> Callable[[Function], Function]:
    """Make a decorator that lists those keywords in a function's signature, in place of its `**`.

    The function itself is not changed. `help`, notebooks and Typer all read the signature.
    """
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in annotations.items()
    ]

    def decorate(function: Function) -> Function:
        own = signature(function)
        named = [each for each in own.parameters.values() if each.kind is not each.VAR_KEYWORD]
        vars(function)["__signature__"] = own.replace(parameters=named + added)
        return function

    return decorate
