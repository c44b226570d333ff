"""A pygame game whose monsters and allies run on rulebots. `pip install pygame-ce`, then run this file.

WASD walks, the left button shoots, and the right one builds or breaks a wall. Y prints why the fighter under the
pointer does what it does, and R saves the game so far as a page.
"""

import math

import pygame
from pygame import Vector2

from rulebots import Host, Recording, World, why

WIDTH, HEIGHT, SCALE = 32, 18, 36  # the arena in units, and pixels to a unit
GRASS, STONE, INK, BLOOD = (38, 56, 44), (122, 118, 110), (240, 236, 224), (255, 120, 90)
TEAMS = [(90, 170, 255), (255, 160, 60)]
KEYS = {pygame.K_w: (0, 1), pygame.K_a: (-1, 0), pygame.K_s: (0, -1), pygame.K_d: (1, 0)}


def on_screen(x: float, y: float) -> Vector2:
    return Vector2(x + WIDTH / 2, HEIGHT / 2 - y) * SCALE


def pointer() -> tuple[float, float]:
    x, y = pygame.mouse.get_pos()
    return x / SCALE - WIDTH / 2, HEIGHT / 2 - y / SCALE


class Game:
    def __init__(self) -> None:
        self.world = world = World(size=(WIDTH, HEIGHT), collisions=True)
        self.host = Host(world)
        self.place, self.kills = Vector2(-10, 0), 0
        self.player = world.factory.create(0, (-10, 0), [], "player", max_health=20, reach=14, cooldown=0.2)
        world.factory.create_many(0, 4, (-8, -3, -6, 3), kind="soldier", regeneration=0.5)
        world.factory.create_many(1, 5, (12, -8, 15, 8), kind="soldier", max_health=3)
        for kind, count, start in [("soldier", 3, 6), ("archer", 2, 12), ("brute", 1, 20)]:
            world.factory.add_wave(1, count, (13, -8, 15, 8), kind, at=start, every=9, times=100)
        self.walls: set[tuple[int, int]] = set()
        for y in (-5, -4, -3, 2, 3, 4):
            self.toggle_wall(-3, y)
        self.numbers: list[tuple[str, Vector2, int]] = []  # damage that floats up: text, place, and when it goes
        self.recording, self.font = Recording(world), pygame.font.Font(None, 20)

    def toggle_wall(self, x: float, y: float) -> None:
        tile = math.floor(x), math.floor(y)
        if self.world.terrain.paint(x, y, 1 if tile in self.walls else 0):  # it refuses to wall anyone in
            self.walls ^= {tile}

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.toggle_wall(*pointer())
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_y:
            print(why(self.world, min(self.world.characters, key=lambda me: me.distance_to(pointer()))), flush=True)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r:
            self.recording.save("last_stand.html")
            print("Saved last_stand.html", flush=True)

    def update(self, seconds: float) -> None:
        if self.player.is_alive:
            self.walk(seconds)
            self.host.move(self.player, self.place)
            if pygame.mouse.get_pressed()[0]:
                self.player.shoot(pointer())
            self.host.step(seconds)
            now = pygame.time.get_ticks()
            self.numbers = [number for number in self.numbers if number[2] > now]
            self.numbers += [(f"{hit.damage:.2g}", on_screen(hit.x, hit.y), now + 600) for hit in self.host.hits]
            self.kills += sum(death.killer == self.player.id for death in self.host.deaths)

    def walk(self, seconds: float) -> None:
        """The game's own physics: each axis alone, so that the player slides along walls."""
        pressed = pygame.key.get_pressed()
        way = sum((Vector2(way) for key, way in KEYS.items() if pressed[key]), Vector2())
        step = way.normalize() * 5 * min(seconds, 0.1) if way else way
        for part in (Vector2(step.x, 0), Vector2(0, step.y)):
            x, y = self.place + part + (part.normalize() * 0.35 if part else part)
            if (math.floor(x), math.floor(y)) not in self.walls and abs(x) < WIDTH / 2 and abs(y) < HEIGHT / 2:
                self.place += part

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill(GRASS)
        for x, y in self.walls:
            pygame.draw.rect(screen, STONE, (on_screen(x, y + 1), (SCALE - 1, SCALE - 1)), border_radius=4)
        for me in self.host.fighters():
            at, radius = on_screen(me.x, me.y), SCALE * (0.5 if me.kind == "brute" else 0.35)
            pygame.draw.circle(screen, INK if me.id == self.player.id else TEAMS[me.team], at, radius, 2)
            pygame.draw.circle(screen, TEAMS[me.team], at, (radius - 3) * math.sqrt(me.health / me.max_health))
            pygame.draw.line(screen, INK, at, at + Vector2(radius + 5, 0).rotate_rad(-me.facing), 2)
            if math.dist((me.x, me.y), pointer()) < 2:
                self.write(screen, me.rule or "", at - (0, radius + 10), INK)
        for shot in self.host.shots():
            at = on_screen(shot.x, shot.y)
            pygame.draw.line(screen, TEAMS[shot.team], at, at - Vector2(16, 0).rotate_rad(-shot.facing), 3)
        for text, at, until in self.numbers:
            self.write(screen, text, at - (0, 45 - (until - pygame.time.get_ticks()) / 20), BLOOD)
        state = f"Health {self.player.health:.0f}" if self.player.is_alive else "You fell"
        self.write(screen, f"{state}    Kills {self.kills}", on_screen(0, HEIGHT / 2 - 0.5), INK)
        keys = "WASD walk    Left click shoot    Right click wall    Y why    R save a replay"
        self.write(screen, keys, on_screen(0, 0.5 - HEIGHT / 2), STONE)

    def write(self, screen: pygame.Surface, text: str, at: Vector2, colour: tuple[int, int, int]) -> None:
        words = self.font.render(text, True, colour)
        screen.blit(words, words.get_rect(center=at))


def main() -> None:
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("Last stand")
    screen, clock, game = pygame.display.set_mode((WIDTH * SCALE, HEIGHT * SCALE)), pygame.time.Clock(), Game()
    while not pygame.event.peek(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            game.handle(event)
        game.update(clock.tick(60) / 1000)
        game.draw(screen)
        pygame.display.flip()


if __name__ == "__main__":
    main()
