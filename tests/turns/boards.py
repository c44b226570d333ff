"""Situations drawn as text. Capitals are on team 0 and other letters on team 1; only A has rules or is taken over."""

from rulebots import World

SIGNS = {"barrel": "o", "rock": "@", "trap": "^"}


def staged(picture, rules=None, **stats):
    """The world, its Turns, and the pieces by letter. The picture is the top left of a board 9 cells a side."""
    rows = [row.ljust(9, ".") for row in (picture.split() + [""] * 9)[:9]]
    board = "\n".join("".join("." if sign.isalpha() and sign != "o" else sign for sign in row) for row in rows)
    world, pieces = World(size=9, compile=False, systems={"turns": {"board": board}}), {}
    for down, row in enumerate(rows):
        for across, sign in enumerate(row):
            if sign.isalpha() and sign != "o":
                own = {"rules": rules or [], "initiative": 1, **stats} if sign == "A" else {"rules": []}
                pieces[sign] = world.factory.create(int(sign.islower()), cell(across, down), kind=sign, **own)
    turns = world.systems["turns"]
    if rules is None:
        turns.take_over(pieces["A"])
        turns.advance()
    return world, turns, pieces


def cell(across, down=0):
    return across - 4, 4 - down


def row(world, down=0):
    signs = {me.position: SIGNS.get(me.kind, me.kind) for me in world.characters if me.is_alive}
    return "".join(signs.get(cell(across, down), ".") for across in range(9))
