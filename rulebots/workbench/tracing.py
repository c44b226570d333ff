"""Watching a fighter's rules run, through Python's trace function. They get the real `me`, so they act as ever.

It knows no member by name. Whatever a rule calls on a fighter is a read, unless it goes on to give a command.
"""

import dis
import functools
import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, FrameType, FunctionType
from typing import Any, TypeVar

from rulebots.combat.drawing import Draw
from rulebots.core.written import as_written
from rulebots.engine import reasons
from rulebots.engine.authorship import is_users_namespace
from rulebots.engine.handle import Handle, keep
from rulebots.engine.orders import push
from rulebots.rules.combinators import Combinator
from rulebots.workbench.choices import explain_choices, note_score
from rulebots.workbench.explanation import Command, Verdict
from rulebots.workbench.hooks import Node, Ways, first_argument, ways_into
from rulebots.workbench.lines import Listing
from rulebots.workbench.spelling import arguments_of, as_it_is_now, fields_of, shown

T = TypeVar("T")
_ASKING, _DOING = ("can_execute", "score"), ("execute", "on_enter", "on_exit")
_COMMANDS = {id(function.__code__) for function in (Handle._obey, push, keep)}
_MOST_EVENTS = 300_000
"""Of one rule. Tracing slows it down, which must not make it look endless."""


@dataclass
class _Hook:
    """A method of a rule that is running."""

    node: Node
    name: str
    frame: FrameType
    verdict: Verdict
    ways: Ways
    listing: Listing | None
    reads: dict[str, object]


@dataclass
class _Call:
    """A member that is running."""

    frame: FrameType
    owner: object
    variables: dict[str, Any]
    command: Command = field(default_factory=Command)
    is_command: bool = False


def _filled(words: object, values: tuple[object, ...]) -> str:
    """It never fails, since the battle does not: a value with no `{}` is left out, and a spare `{}` stays."""
    spelled = (it if type(it) is str else shown(it) for it in values)
    return re.sub("{}", lambda gap: next(spelled, gap[0]), str(words))


class Tracer:
    """Fills in the verdicts of one fighter's rules."""

    def __init__(self, me: Handle, rules: tuple[Any, ...], verdicts: list[Verdict]) -> None:
        self._me, self._nodes = me, [Node(*pair) for pair in zip(rules, verdicts, strict=True)]
        self._standing: dict[str, Command] = {}

    def run(self, place: int, turn: Callable[[], T]) -> T:
        """`turn` asks the rule at this place in the list, and may go on to execute it."""
        self._asked, self._events = self._nodes[place], 0
        self._ways = ways_into([self._asked], _ASKING + _DOING, self._nodes)
        self._hooks: list[_Hook] = []
        self._call: _Call | None = None
        self._raised: FrameType | None = None
        self._paths: dict[int, tuple[object, str]] = {id(self._me): (self._me, "")}

        def traced() -> T:
            debugger, token = sys.gettrace(), reasons.listener.set(self)
            sys.settrace(self._on_call)
            try:
                return turn()
            finally:
                sys.settrace(debugger)
                reasons.listener.reset(token)

        return sys.call_tracing(traced, ())  # which works at a debugger's prompt too

    def no_effect(self, reason: str, values: tuple[object, ...]) -> None:
        if self._call and not self._call.command.no_effect:
            self._call.command.no_effect = _filled(reason, values)

    def remark(self, words: str, values: tuple[object, ...]) -> None:
        verdict, sentence = self._hooks[-1].verdict if self._hooks else self._asked.verdict, _filled(words, values)
        if sentence not in verdict.remark:
            verdict.remark = f"{verdict.remark} {sentence}".lstrip()

    def last_counts(self, what: str) -> None:
        if self._call:
            earlier, self._standing[what] = self._standing.get(what), self._call.command
            if earlier and earlier is not self._call.command and not earlier.no_effect:
                earlier.no_effect = f"overridden by a later {self._call.frame.f_code.co_name}"

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        frame.f_trace = None  # a generator has the one from its last run
        if self._call:
            self._call.is_command |= id(frame.f_code) in _COMMANDS
            return None
        if self._is_spent():
            return None
        first = first_argument(frame)
        if not self._open_hook(frame, first) and self._hooks and self._is_member(frame.f_code, first):
            self._call, frame.f_trace_lines = _Call(frame, first, dict(frame.f_locals)), False
        elif self._hooks and (listing := self._hooks[-1].listing) is not None and self._is_listed(frame, listing):
            listing.enter(frame)
            return functools.partial(self._on_event, listing=listing)
        elif self._hooks and self._hooks[-1].frame is frame:
            frame.f_trace_lines = False
        else:
            return None
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, value: Any, listing: Listing | None = None) -> None:
        """Returning None leaves a frame with the function that it has."""
        if event == "exception":
            self._raised = frame
        elif event == "line" and listing is not None and not self._is_spent():
            listing.advance(frame)
        elif event == "return":
            failed = self._raised is frame and "RETURN" not in dis.opname[frame.f_code.co_code[frame.f_lasti]]
            if listing is not None:
                listing.leave(frame)
            if self._call and self._call.frame is frame:
                self._close_call(self._call, value, failed)
            elif self._hooks[-1].frame is frame:
                self._close_hook(self._hooks.pop(), value, failed)

    def _is_spent(self) -> bool:
        self._events += 1
        if self._events > _MOST_EVENTS:
            self._asked.verdict.remark = "It runs for long, and only its start is shown."
            for hook in self._hooks:
                if hook.name == "can_execute":
                    hook.verdict.outcome = "unknown"
            sys.settrace(None)
        return self._events > _MOST_EVENTS

    def _open_hook(self, frame: FrameType, first: object) -> bool:
        outer = self._hooks[-1] if self._hooks else None
        ways = (outer.ways if outer else self._ways).get(id(as_written(frame.f_code)), [])
        found = [(node, name) for owner, node, name in ways if owner is None or owner is first]
        if not found:
            return False
        # One object may be listed twice.
        wanted = "not asked" if found[0][1] == "can_execute" else "yes"
        node, name = next((each for each in found if each[0].verdict.outcome == wanted), found[0])
        # A machine shows one state's rules, so it stands for those of the state that is being left.
        is_hidden = outer and name in _DOING and not any(part is node.verdict for part in outer.verdict.parts)
        verdict = outer.verdict if outer and is_hidden else node.verdict
        listing = (
            Listing(verdict, name, lambda it: it is not self._me and it is not node.rule) if name in _DOING else None
        )
        inner = ways_into(node.parts, _DOING if name in _DOING else _ASKING + _DOING)
        self._hooks.append(_Hook(node, name, frame, verdict, inner, listing, {} if name == "score" else verdict.reads))
        if name == "can_execute":
            verdict.outcome = "error"  # until it returns
        return True

    def _close_hook(self, hook: _Hook, result: object, failed: bool) -> None:
        if hook.name == "score" and not failed:
            note_score(hook.node.rule, hook.verdict, result, hook.reads)
        elif hook.name == "can_execute" and not failed:
            hook.verdict.outcome = "yes" if result else "no"
            if not self._hooks:
                explain_choices(hook.node.rule, hook.verdict, self._me)

    def _is_listed(self, frame: FrameType, listing: Listing) -> bool:
        """The user's code and stock rules are. A comprehension or a key is part of the line that has it."""
        if listing and frame.f_code.co_name.startswith("<"):
            return False
        if is_users_namespace(frame.f_globals):
            return not frame.f_code.co_filename.startswith("<string>") or not listing  # as a dataclass's methods are
        is_stock = {"rulebots", "rules"} <= {*str(frame.f_globals.get("__name__")).split(".")}
        return is_stock and not isinstance(self._hooks[-1].node.rule, Combinator)

    def _is_member(self, code: CodeType, first: object) -> bool:
        if not (isinstance(first, Handle) or id(first) in self._paths) or code is Handle.run_passive.__code__:
            return False
        return any(code.co_qualname == f"{cls.__qualname__}.{code.co_name}" for cls in type(first).__mro__)

    def _close_call(self, call: _Call, result: Any, failed: bool) -> None:
        self._call, hook, name = None, self._hooks[-1], call.frame.f_code.co_name
        is_private = name.startswith("_") and name not in ("__getitem__", "__setitem__")
        if failed or is_private or call.frame.f_code is Handle.note.__code__ or isinstance(call.owner, Draw):
            return
        if not (call.is_command or name == "__setitem__"):
            self._note(hook, self._spelled(call, self._name_of), result, call.frame)
        elif hook.listing is not None and (hook.listing or not isinstance(hook.node.rule, Combinator)):
            call.command.call = self._spelled(call, shown)
            call.command.no_effect = call.command.no_effect or ("it returned False" if result is False else None)
            hook.listing.give(call.command, call.frame.f_back or call.frame)

    def _spelled(self, call: _Call, spell: Callable[[Any], str]) -> str:
        """As `me.` would be followed in source."""
        name, owner = call.frame.f_code.co_name, self._paths.get(id(call.owner), (None, repr(call.owner)))[1]
        member = inspect.getattr_static(type(call.owner), name, None)
        if not isinstance(member, FunctionType):
            return f"{owner}.{name}".lstrip(".")
        given = arguments_of(member, call.variables, spell)
        if name.startswith("__"):
            return " = ".join([f"{owner}[{given[0]}]", *given[1:]])
        return f"{owner}.{name}({', '.join(given)})".lstrip(".")

    def _name_of(self, argument: object) -> str:
        return self._paths[id(argument)][1] or "me" if id(argument) in self._paths else shown(argument)

    def _note(self, hook: _Hook, path: str, value: Any, frame: FrameType) -> None:
        found, prefix = {path: value}, "" if path.startswith("<") else "me."
        if isinstance(value, Handle):
            self._paths = {key: it for key, it in self._paths.items() if it[1] != path or it[0] is value}
            self._paths.setdefault(id(value), (value, path))
        elif hasattr(value, "_table"):  # `memory`, the result of a search, and the like
            self._paths[id(value)] = value, path
            found = (
                {f"len({prefix * (hook.listing is not None)}{path})": len(value)} if hasattr(value, "__len__") else {}
            )
            prefix = ""
        elif (fields := fields_of(value)) and hook.listing is not None:
            hook.listing.states[prefix + path], found = value, {}
        elif fields:
            used = [name for name in fields if frame.f_back and name in frame.f_back.f_code.co_names]
            found = {f"{path}.{name}": as_it_is_now(fields[name]) for name in used or fields}
        for key, it in found.items():
            if hook.listing is None:
                hook.reads.setdefault(key, it)  # a second `random()` is another value, but the first tells enough
            else:
                hook.listing.read(prefix + key, it)
