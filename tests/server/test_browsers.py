"""Two people in two real browsers."""

from tests.server.realm import serving

NAME = "<img src=x>"
DELAY = """
const Plain = WebSocket;
window.WebSocket = class extends Plain {
    send(message) { setTimeout(() => this.readyState === 1 && super.send(message), 50); }
    set onmessage(hear) {
        super.onmessage = hear && ((event) => setTimeout(() => this.readyState === 1 && hear(event), 50));
    }
};"""
FIRST_STEP = """async () => {
    const x = () => rulebots.fighters().find((it) => it.me).x;
    const before = x();
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyD", key: "d" }));
    let frames = 0;
    for (; x() < before + 0.01; frames++) await new Promise(requestAnimationFrame);
    return frames;
}"""


def test_they_meet_fight_cross_and_reload(new_page, tmp_path):
    def wait(page, condition):
        page.wait_for_function(f"() => window.rulebots && {condition}", polling=50, timeout=60_000)

    def joined(name, script=""):
        page = new_page(viewport={"width": 600, "height": 430}, bypass_csp=True)
        page.add_init_script(script)
        page.goto(realm.url())
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        wait(page, "rulebots.fighters().some(it => it.me)")
        return page

    with serving(tmp_path, 2, "--locations", "1", "--allies", "0", "--no-compile") as realm:
        ada, bob = joined("Ada", DELAY), joined(NAME)
        find_bob = f"rulebots.fighters().find(it => it.name === '{NAME}')"
        wait(ada, find_bob)
        ada.mouse.move(*ada.evaluate(f"(({{x, y}}) => rulebots.toPixels(x, y))({find_bob})"))
        ada.keyboard.down("Space")
        wait(bob, "rulebots.fighters().find(it => it.me).health < 0.95")
        ada.keyboard.up("Space")
        assert (bob.locator("#hero h2 span").inner_text(), bob.locator("img").count()) == (NAME, 0)
        bob.goto("about:blank")

        ada.evaluate("window.isFirstLoad = true")
        assert ada.evaluate(FIRST_STEP) <= 2  # frames, though an answer takes a tenth of a second
        wait(ada, "rulebots.state().server === 1")
        ada.evaluate("dispatchEvent(new KeyboardEvent('keyup', { code: 'KeyD' }))")
        wait(ada, "rulebots.state().state === 'playing' && window.isFirstLoad")
        state = ada.evaluate("rulebots.state()")
        ada.reload()
        wait(ada, "rulebots.state().state === 'playing'")
        assert ada.evaluate("rulebots.state()") == state

        tab = ada.evaluate("localStorage.key(0)"), ada.evaluate("localStorage.getItem(localStorage.key(0))")
        bob.add_init_script(f"localStorage.setItem({tab[0]!r}, {tab[1]!r})")
        bob.goto(realm.url())
        ada.get_by_text("Another tab has taken your hero over").wait_for()
        assert sum(realm.get("status", id)["players"] for id in range(4)) == 1
