"""Checking a rule's settings against its constructor."""

import inspect
import json
import math
from typing import Any

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from rulebots.core.errors import suggest
from rulebots.files.problems import Problem, explain, shown

_PLAIN = {bool: bool, int: float, float: float, str: str}
"""What a setting with no annotation must be, going by its default."""


def checked_settings(rule_class: type, settings: dict[str, Any]) -> dict[str, Any]:
    """The keyword arguments to make the rule with."""
    parameters = _parameters(rule_class)
    named = {p.name: p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters)
    for key, value in settings.items():
        if key not in named and not takes_any:
            raise Problem(f"{rule_class.__name__} has no setting named {shown(key)}. {suggest(key, named)}", key)
        if _holds_nan(value):
            raise Problem("must be a number, not nan", key)
    for key, parameter in named.items():
        if parameter.default is parameter.empty and key not in settings:
            raise Problem(f'{rule_class.__name__} needs the setting "{key}". Write {{ rule = ..., {key} = ... }}')
    return {key: _converted(value, named[key]) if key in named else value for key, value in settings.items()}


def _parameters(rule_class: type) -> list[inspect.Parameter]:
    try:
        signature = inspect.signature(rule_class, eval_str=True)
    except Exception:  # an annotation that only a type checker can resolve
        signature = inspect.signature(rule_class)
    return list(signature.parameters.values())


def _holds_nan(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_nan, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float) and math.isnan(value)


def _converted(value: object, parameter: inspect.Parameter) -> object:
    annotated = parameter.annotation is not parameter.empty and not isinstance(parameter.annotation, str)
    expected = parameter.annotation if annotated else _PLAIN.get(type(parameter.default), Any)
    try:
        # Strict JSON, like TOML, tells 1 from "1" and yet lets a list be a tuple or a Vec.
        converted = TypeAdapter(expected).validate_json(json.dumps(value, default=str), strict=True)
    except ValidationError as error:
        raise Problem(explain(error).cause, parameter.name) from None
    except PydanticUserError:  # a type that pydantic does not know is the constructor's to check
        return value
    return converted if annotated else value
