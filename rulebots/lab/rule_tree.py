"""A kind's rules as a scene writes them, down through every combinator, and a name for each."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rulebots.core.errors import InputError, suggest
from rulebots.files.layout import Layout
from rulebots.files.modules import RuleModules
from rulebots.files.problems import Place, at, in_file, shown
from rulebots.files.rulebook import Rulebook
from rulebots.files.scene_systems import systems_of
from rulebots.files.schema import RuleEntry
from rulebots.files.settings import Settings, holds_rules, mentions
from rulebots.lab.variant import Data, Variant
from rulebots.rules.transitions import Transition, read_transitions


class Word(NamedTuple):
    name: str
    number: int
    """Its place among its neighbours."""
    has_twin: bool

    def __str__(self) -> str:
        return f"{self.name}[{self.number}]" if self.has_twin else self.name

    def fits(self, written: str) -> bool:
        return written in (self.name, f"{self.name}[{self.number}]")


class Node(NamedTuple):
    """A rule or a transition."""

    words: tuple[Word, ...]
    """The combinators and states around it, and then itself."""
    place: Place
    """From its kind's table."""
    is_condition: bool = False

    def fits(self, address: Sequence[str]) -> bool:
        outer = iter(self.words[:-1])
        is_within = all(any(word.fits(written) for word in outer) for written in address[:-1])
        return is_within and self.words[-1].fits(address[-1])


def dig(data: Any, place: Place) -> Any:
    for key in place:
        data = data[key]
    return data


class RuleTree:
    """It spells out the variant's inner rules and transitions as tables, so that each can be given a setting."""

    def __init__(self, variant: Variant, kind: str) -> None:
        self.kind, self._table = kind, variant.kind(kind)
        scene, folder = variant.scene(), variant.path.parent
        with in_file(variant.path):
            systems = systems_of(scene, variant.path, modules := RuleModules())
            self._rulebook = Rulebook(folder, Layout(scene, folder), modules, tuple(systems))
            with at("kinds", kind, "rules"):
                self._make(self._table["rules"])
        self.nodes = list(self._walk([("rules", index) for index in range(len(self._table["rules"]))], ()))

    def matches(self, address: str) -> list[Node]:
        """An address is a rule's name, after as many of the names around it as it takes."""
        words = address.split(".")
        found = [node for node in self.nodes if node.fits(words)]
        return [node for node in found if len(node.words) == len(words)] or found

    def find(self, address: str) -> Node:
        found = self.matches(address)
        if len(found) > 1:
            raise InputError(f"{self.kind} has more than one {address}. Name one: {', '.join(map(self.label, found))}")
        if not found:
            hint = suggest(address, [self.label(node) for node in self.nodes])
            raise InputError(f"{self.kind} has no rule named {shown(address)}. {hint}")
        return found[0]

    def label(self, node: Node) -> str:
        """Its shortest address."""
        *outer, last = map(str, node.words)
        addresses = [last, *(f"{word}.{last}" for word in reversed(outer))]
        return next((each for each in addresses if self.matches(each) == [node]), ".".join([*outer, last]))

    def can_make(self, rules: list[Data]) -> bool:
        try:
            self._make(rules)
        except InputError:
            return False
        return True

    def _make(self, rules: list[Data]) -> None:
        self._rulebook.rules([RuleEntry.model_validate(entry) for entry in rules])

    def _walk(self, places: list[Place], outer: tuple[Word, ...], conditions: Sequence[Place] = ()) -> Iterator[Node]:
        for place in places:
            if isinstance(written := dig(self._table, place), str):
                dig(self._table, place[:-1])[place[-1]] = {"rule": written}
        names = [dig(self._table, place)["rule"].rpartition(":")[2] for place in places]
        for index, (name, place) in enumerate(zip(names, places, strict=True)):
            node = Node((*outer, Word(name, index, names.count(name) > 1)), place, place in conditions)
            yield node
            yield from self._inside(node)

    def _inside(self, node: Node) -> Iterator[Node]:
        entry, parts, conditions = dig(self._table, node.place), list[Place](), list[Place]()
        settings = {key: value for key, value in entry.items() if key != "rule"}
        for key, parameter in (
            Settings(self._rulebook.named(entry["rule"]), settings).parameters.items() if settings else ()
        ):
            place = (*node.place, key)
            if not holds_rules(parameter):
                continue
            if mentions(parameter.annotation, Transition):
                yield from self._transitions(entry, key, node)
            elif isinstance(entry[key], list):
                parts += [(*place, index) for index in range(len(entry[key]))]
            elif mentions(parameter.annotation, dict, Mapping):
                yield from self._lists(entry[key], place, node)
            elif self._is_rule(entry[key]):
                parts.append(place)
                conditions += [place] * mentions(parameter.annotation, Callable)
        yield from self._walk(parts, node.words, conditions)

    def _lists(self, lists: Data, place: Place, node: Node) -> Iterator[Node]:
        for number, (name, rules) in enumerate(lists.items()):
            lists[name] = rules if isinstance(rules, list) else [rules]
            places: list[Place] = [(*place, name, index) for index in range(len(lists[name]))]
            yield from self._walk(places, (*node.words, Word(name, number, False)))

    def _transitions(self, entry: Data, key: str, node: Node) -> Iterator[Node]:
        transitions = read_transitions(entry[key])
        entry[key] = [
            {"from": source, "to": to} | ({} if when is None else {"when": when}) | {"after": after}
            for source, when, to, after in transitions
        ]
        for index, transition in enumerate(transitions):
            arrow = Node((*node.words, Word(key, index, True)), (*node.place, key, index))
            yield arrow
            if transition.when is not None and self._is_rule(transition.when):
                yield from self._walk([(*arrow.place, "when")], arrow.words, [(*arrow.place, "when")])

    def _is_rule(self, written: object) -> bool:
        return not (isinstance(written, str) and inspect.isfunction(self._rulebook.named(written)))
