"""Checking a rule's settings against its constructor."""

import inspect
import json
import math
from collections.abc import Sequence
from typing import Any, get_args, get_origin

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from rulebots.core.errors import suggest
from rulebots.core.rule import IRule, Rule
from rulebots.files.problems import Problem, explain, shown
from rulebots.rules.roaming import Place
from rulebots.rules.transitions import Transition

_PLAIN = {bool: bool, int: float, float: float, str: str}
"""What a setting with no annotation must be, going by its default."""


class Settings:
    """What a scene gives one rule. A parameter such as `*parts` is given a list under its name."""

    def __init__(self, rule_class: type, given: dict[str, Any]) -> None:
        self._class, self.values = rule_class, dict(given)
        self._all = _parameters(rule_class)
        named = _named(self._all)
        takes_any = any(p.kind is p.VAR_KEYWORD for p in self._all)
        for key in given:
            if key not in named and not takes_any:
                raise Problem(f"{rule_class.__name__} has no setting named {shown(key)}. {suggest(key, named)}", key)
            if key not in named:
                _refuse_nan(key, given[key])
        for key, parameter in named.items():
            if parameter.default is parameter.empty and key not in given:
                raise Problem(f'{rule_class.__name__} needs the setting "{key}". Write {{ rule = ..., {key} = ... }}')
        self.parameters = {key: named[key] for key in given if key in named}

    def convert(self, key: str) -> None:
        _refuse_nan(key, self.values[key])
        self.values[key] = _converted(self.values[key], self.parameters[key])

    def make(self) -> object:
        keywords, leading = dict(self.values), []
        if star := next((p for p in self.parameters.values() if p.kind is p.VAR_POSITIONAL), None):
            leading = [keywords.pop(p.name, p.default) for p in self._all[: self._all.index(star)]]
            leading += keywords.pop(star.name)
        return self._class(*leading, **keywords)


def settings_of(rule_class: type) -> dict[str, inspect.Parameter]:
    """Those that a scene can give it."""
    return _named(_parameters(rule_class))


def _named(parameters: list[inspect.Parameter]) -> dict[str, inspect.Parameter]:
    return {p.name: p for p in parameters if p.kind not in (p.POSITIONAL_ONLY, p.VAR_KEYWORD) and not _is_idle(p)}


def mentions(annotation: object, *wanted: object) -> bool:
    """Whether an annotation is one of these types, or is a union or a collection of one."""
    if annotation in wanted or get_origin(annotation) in wanted:
        return True
    return any(mentions(part, *wanted) for part in get_args(annotation))


def takes_route(annotation: object) -> bool:
    """Whether it is a list of places."""
    return get_origin(annotation) in (list, tuple, Sequence) and mentions(annotation, Place)


def holds_rules(parameter: inspect.Parameter) -> bool:
    return mentions(parameter.annotation, IRule, Rule, Transition)


def _is_idle(parameter: inspect.Parameter) -> bool:
    """Whether it is a `*args` that is not for rules, and so is given nothing."""
    return parameter.kind is parameter.VAR_POSITIONAL and not holds_rules(parameter)


def _parameters(rule_class: type) -> list[inspect.Parameter]:
    try:
        signature = inspect.signature(rule_class, eval_str=True)
    except Exception:  # an annotation that only a type checker can resolve
        signature = inspect.signature(rule_class)
    return list(signature.parameters.values())


def _refuse_nan(key: str, value: object) -> None:
    if isinstance(value, float) and math.isnan(value):
        raise Problem("must be a number, not nan", key)
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _refuse_nan(key, item)


def _converted(value: object, parameter: inspect.Parameter) -> object:
    annotated = parameter.annotation is not parameter.empty and not isinstance(parameter.annotation, str)
    expected = parameter.annotation if annotated else _PLAIN.get(type(parameter.default), Any)
    try:
        # Strict JSON, like TOML, tells 1 from "1" and yet lets a list be a tuple or a Vec.
        converted = TypeAdapter(expected).validate_json(json.dumps(value, default=str), strict=True)
    except ValidationError as error:
        if mentions(expected, Place):
            demand = "be" if expected == Place else "be a list, each of which is"
            raise Problem(f"must {demand} [x, y] or the name of a place, not {shown(value)}", parameter.name) from None
        raise Problem(explain(error).cause, parameter.name) from None
    except PydanticUserError:  # a type that pydantic does not know is the constructor's to check
        return value
    return converted if annotated else value
