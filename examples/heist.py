"""An arcade game whose guards run on rulebots. Run this file.

The arrows walk. Take every gem, and keep out of the guards' sight. Space shuts or opens a door that is near, Y prints
why the nearest guard does what it does, and R saves the game so far as a page.
"""

import math

import arcade
from arcade import key

from rulebots import Host, Recording, World, why
from rulebots.rules import AttackEnemy, FindEnemy, FollowEnemy, Patrol, Search

PLAN = """
########################
#*.....#........#.....*#
#......+........+......#
#......#..####..#......#
###+####..#*.#..####+###
#.........#..#.........#
#.........#+##.........#
#......................#
#..###..##....##..###..#
#..#*.............*.#..#
#..###..########..###..#
#......................#
#@.....................#
########################
"""
MAP = PLAN.split()
TILE, WIDTH, HEIGHT = 48, len(MAP[0]), len(MAP)  # one tile is one unit of the world, whose middle is (0, 0)
ROUNDS = [
    [(-9.5, 0.5), (-3, 0), (-3, 5), (3, 5)],
    [(10, -4.5), (-4, -4.5)],
    [(9, -0.5), (8.5, 4.5)],
    [(0, -2.5), (5, 0)],
]
MOODS = {"Patrol": (240, 220, 140), "Search": (255, 160, 60)}  # by the rule that a guard chose; any other is a chase
WAYS = {key.UP: (0, 1), key.DOWN: (0, -1), key.LEFT: (-1, 0), key.RIGHT: (1, 0)}
SIGHT, VIEW = 4.5, 90


def tiles(letter: str, sprite: type[arcade.Sprite], *looks: object, **more: object) -> arcade.SpriteList:
    sprites = arcade.SpriteList()
    for row, line in enumerate(MAP):
        for column in (column for column, tile in enumerate(line) if tile == letter):
            sprites.append(sprite(*looks, **more))
            sprites[-1].position = (column + 0.5 - WIDTH / 2) * TILE, (HEIGHT / 2 - row - 0.5) * TILE
    return sprites


def place_of(sprite: arcade.Sprite) -> tuple[float, float]:
    return sprite.center_x / TILE, sprite.center_y / TILE


class Heist(arcade.Window):
    def __init__(self) -> None:
        super().__init__(WIDTH * TILE, HEIGHT * TILE, "Heist", antialiasing=False)
        self.background_color, self.camera = (24, 26, 38), arcade.Camera2D(position=(0, 0))
        self.walls = tiles("#", arcade.SpriteSolidColor, TILE, TILE, color=(70, 76, 104))
        self.doors = tiles("+", arcade.SpriteSolidColor, TILE, TILE, color=(170, 120, 70, 50))
        self.gems = tiles("*", arcade.SpriteCircle, 9, (110, 240, 200))
        self.people = tiles("@", arcade.SpriteCircle, 15, (90, 170, 255))
        self.thief, self.shut, self.held = self.people[0], arcade.SpriteList(), set()
        self.physics = arcade.PhysicsEngineSimple(self.thief, [self.walls, self.shut])
        self.status = arcade.Text("", 0, (HEIGHT - 1) / 2 * TILE, font_size=14, anchor_x="center", anchor_y="center")

        self.world = world = World(size=(WIDTH, HEIGHT))
        world.terrain.lay(["".join(tile if tile == "#" else "." for tile in row) for row in MAP])
        world.factory.define("guard", speed=2.6, sight=SIGHT, view_angle=VIEW, line_of_sight=True)
        self.host, self.guards = Host(world), {}
        self.player = world.factory.create(0, place_of(self.thief), [], "thief", max_health=3)
        for stops in ROUNDS:
            rules = [FindEnemy(), FollowEnemy(), AttackEnemy(), Search(), Patrol(stops)]
            self.people.append(sprite := arcade.SpriteCircle(16, arcade.color.WHITE))
            self.guards[world.factory.create(1, stops[0], rules, "guard").id] = sprite
        self.recording, self.cones = Recording(world), []

    def on_update(self, seconds: float) -> None:
        if self.gems and self.player.is_alive:
            way = sum((arcade.Vec2(*WAYS[held]) for held in self.held), arcade.Vec2()).normalize()
            self.thief.velocity = way * 3.5 * TILE * min(seconds, 0.1)
            self.physics.update()
            for gem in arcade.check_for_collision_with_list(self.thief, self.gems):
                gem.kill()
            self.host.move(self.player, place_of(self.thief))
            self.host.step(seconds)
            self.thief.color = (255, 60, 60) if self.host.hits else (90, 170, 255)
        self.cones = [me for me in self.host.fighters() if me.id in self.guards]
        for guard in self.cones:
            sprite = self.guards[guard.id]
            sprite.position, sprite.color = (guard.x * TILE, guard.y * TILE), MOODS.get(guard.rule, (255, 80, 80))
        going = f"{len(self.gems)} gems to go    Health {self.player.health:.0f}"
        state = "You got them all" if not self.gems else going if self.player.is_alive else "Caught"
        self.status.text = f"{state}        Arrows walk    Space door    Y why    R save a replay"

    def on_draw(self) -> None:
        self.clear()
        self.camera.use()
        for guard in self.cones:
            sprite, ahead, size = self.guards[guard.id], math.degrees(guard.facing), 2 * SIGHT * TILE
            tint = (*sprite.color.rgb, 28)
            arcade.draw_arc_filled(*sprite.position, size, size, tint, ahead - VIEW / 2, ahead + VIEW / 2)
        for things in (self.walls, self.doors, self.gems, self.people, self.status):
            things.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol in WAYS:
            self.held.add(symbol)
        elif symbol == key.SPACE:
            self.swing(*arcade.get_closest_sprite(self.thief, self.doors))
        elif symbol == key.Y:
            print(why(self.world, self.player.nearest_enemy()), flush=True)
        elif symbol == key.R:
            self.recording.save("heist.html")
            print("Saved heist.html", flush=True)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)

    def swing(self, door: arcade.Sprite, distance: float) -> None:
        is_shut = door in self.shut
        is_near = distance < 2 * TILE and not door.collides_with_sprite(self.thief)
        if is_near and self.world.terrain.paint(*place_of(door), 1 if is_shut else 0):
            (self.shut.remove if is_shut else self.shut.append)(door)
            door.alpha = 50 if is_shut else 255


if __name__ == "__main__":
    Heist().run()
