"""What somebody carries."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping

from rulebots.core.errors import InputError
from rulebots.crafting.book import RecipeBook
from rulebots.world.kinds import whole

MAX_PIECES = 10**9
Pieces = Mapping[str, int]


class Inventory(Mapping[str, int]):
    """Pieces by item, in no order. All the pieces of an item that stacks share a slot; any other takes one each."""

    def __init__(
        self, book: RecipeBook, pieces: Pieces | Iterable[tuple[str, int]] = (), slots: int | None = None
    ) -> None:
        self.book, self.slots = book, None if slots is None else whole("slots", slots, 1)
        self.used = 0
        """How many slots are taken."""
        self._pieces: dict[str, int] = {}
        for name, count in pieces.items() if isinstance(pieces, Mapping) else pieces:
            self.add(name, count)

    def __getitem__(self, name: str) -> int:
        return self._pieces[name]

    def __contains__(self, name: object) -> bool:
        return name in self._pieces

    def items(self) -> ItemsView[str, int]:
        return self._pieces.items()

    def __iter__(self) -> Iterator[str]:
        return iter(self._pieces)

    def __len__(self) -> int:
        return len(self._pieces)

    def __repr__(self) -> str:
        return f"Inventory({self._pieces})"

    def count(self, name: str) -> int:
        return self._pieces.get(name, 0)

    def slots_for(self, name: str, count: int = 1) -> int:
        """How many more slots these pieces would take."""
        return int(name not in self._pieces) if self.book.item(name).stacks else count

    def fits(self, name: str, count: int = 1) -> bool:
        return self.slots is None or self.used + self.slots_for(name, count) <= self.slots

    def add(self, name: str, count: int = 1) -> None:
        if not self.fits(name, _checked(name, count)):
            raise InputError(f"there is no room for {count} {name}: {self.used} of {self.slots} slots are taken")
        self.used += self.slots_for(name, count)
        self._pieces[name] = self.count(name) + count

    def remove(self, name: str, count: int = 1) -> None:
        if self.count(self.book.item(name).name) < _checked(name, count):
            raise InputError(f"cannot take {count} {name} from an inventory that holds {self.count(name)}")
        self._pieces[name] -= count
        if not self._pieces[name]:
            del self._pieces[name]
        self.used -= self.slots_for(name, count)


def discard(inventory: Inventory, name: str) -> list[str]:
    """Empty one slot, so a stack goes whole. Returns its pieces."""
    count = inventory[name] if inventory.book.items[name].stacks else 1
    inventory.remove(name, count)
    return [name] * count


def _checked(name: str, count: int) -> int:
    plain = type(count) is int and 0 < count <= MAX_PIECES
    return count if plain else whole(f"the count of {name}", count, 1, MAX_PIECES)


def listed(pieces: Pieces) -> str:
    return ", ".join(name if count == 1 else f"{count} {name}" for name, count in pieces.items()) or "nothing"
