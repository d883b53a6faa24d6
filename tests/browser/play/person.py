"""Someone at the table, who knows only what the screen shows."""

from typing import NamedTuple

from axe_playwright_python.base import AXE_SCRIPT

from engine import rules
from engine.table import steps
from engine.verifier import verify_log
from tests.browser.test_site import SERIOUS_FAULTS
from tournaments.models import VisitorGame

#: The person looks, and does one thing, this often.
BEAT = 500
#: Lets time pass, and reads the table from where the cards are drawn and what they show.
WAIT_AND_LOOK = """async (ms) => {
  await world.wait(ms);
  const cloth = document.querySelector(".cloth");
  for (const glide of cloth.getAnimations({ subtree: true })) glide.finish();
  const middle = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const slack = document.querySelector(".felt").clientWidth / 14;
  const places = [...document.querySelectorAll("[data-outline]")]
    .map((element) => ({ name: element.dataset.outline, ...middle(element) }))
    .sort((a, b) => b.x - a.x);
  const piles = Object.fromEntries(places.map(({ name }) => [name, []]));
  const faces = {};
  const cards = [...document.querySelectorAll(".felt .card")];
  for (const card of cards.sort((a, b) => a.style.zIndex - b.style.zIndex)) {
    const at = middle(card);
    const place = places.find(({ x, y }) => Math.abs(y - at.y) < slack && x < at.x + slack / 3);
    const rank = card.querySelector("text")?.textContent.replace("10", "T");
    const face = rank ? rank + card.querySelector("use").getAttribute("href").at(-1) : "??";
    (piles[place?.name ?? "air"] ??= []).push(face);
    if (rank) faces[face] = { mark: card.dataset.mark, ...at };
  }
  const shown = (selector) => document.querySelector(`${selector}:not([hidden])`);
  return {
    seq: Number(shown("[data-game]").dataset.seq),
    piles,
    faces,
    call: shown("[data-call]")?.textContent ?? "",
    coach: shown("[data-coach]").textContent,
    may_spit: Boolean(shown("[data-due]")),
    is_over: Boolean(shown("[data-ending]")),
  };
}"""
CUT_OFF = """() => [...document.querySelectorAll("button, a, .felt, .coach, .ending")]
  .filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  })
  .map((element) => `cut off: ${element.outerHTML}`)"""


class Sight(NamedTuple):
    seq: int
    piles: dict
    #: Where each card that shows is drawn, and how it is marked.
    faces: dict
    call: str
    coach: str
    may_spit: bool
    is_over: bool

    def marked(self, mark):
        return [card for card, found in self.faces.items() if found["mark"] == mark]

    def top(self, pile):
        return "".join(self.piles[f"pile{pile}-0"][-1:])

    @property
    def playable(self):
        """The piles whose top card is lit."""
        return [pile for pile in range(4) if self.top(pile) in self.marked("fits")]


class Person:
    def __init__(self, page):
        self.page, self.sights = page, []

    @property
    def sees(self):
        return self.sights[-1]

    def arrive(self):
        self.page.wait_for_selector("[data-game][data-waiting], [data-seq]", state="attached")
        delay = self.page.evaluate("Number(sessionStorage.delay ?? 0)")
        return self.wait(delay)

    def wait(self, ms=BEAT):
        self.sights.append(Sight(**self.page.evaluate(WAIT_AND_LOOK, ms)))
        return self.sees

    def at(self, pile):
        """The middle of one of their piles' top cards."""
        face = self.sees.faces[self.sees.top(pile)]
        return face["x"], face["y"]

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def play_on(self, play, spit, until=lambda sight: sight.is_over):
        """Follow the hints, with these ways to play from a pile and to call."""
        for _ in range(300):
            if until(self.sees):
                return
            if self.sees.playable:
                play(self.sees.playable[0])
            elif self.sees.may_spit:
                spit()
            self.wait()
        raise AssertionError(f"the game doesn't get there: {self.sees}")

    def faults(self):
        """What axe finds in light and in dark, and whatever can't be seen without scrolling."""
        page, found = self.page, []
        if not page.evaluate("world.isAuditing = true, 'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for scheme, options in ("dark", {"runOnly": ["color-contrast"]}), ("light", {}):
            page.emulate_media(color_scheme=scheme)
            found += page.evaluate(SERIOUS_FAULTS, options)
        page.evaluate("world.isAuditing = false")
        return found + page.evaluate(CUT_OFF)

    def verified_events(self):
        """Of the log that the finished game offers."""
        link = self.page.get_by_role("link", name="Download the log")
        log = self.page.request.get(link.evaluate("link => link.href")).body()
        verdict = verify_log(log, VisitorGame.objects.earliest("started").key)
        assert verdict.failure is None
        return verdict.events

    def check_sights(self, events):
        """Whenever no card was on its way, the screen showed the engine's table. Says how often."""
        tables = [(public(table), rules.legal_plays(table, 0)) for _, table in steps(events)]
        still = [s for s in self.sights if not (s.marked("flying") or s.marked("held"))]
        for sight in still:
            piles, legal = tables[sight.seq]
            assert set(sight.marked("fits")) <= {play.card for play in legal}
            # Cards that are swept up, dealt or spat are drawn where they are going.
            is_sweep = sight.call or not any(piles[f"center-{seat}"] for seat in (0, 1))
            assert sight.piles == piles or (is_sweep and sight.piles == tables[sight.seq + 1][0])
        return len(still)


def public(table):
    """One of the engine's tables, with only the faces that a player is shown."""

    def showing(pile, faces):
        return ["??"] * (len(pile) - faces) + list(pile[-faces:] if faces else [])

    piles = {}
    for seat in (0, 1):
        for index, pile in enumerate(table.rows[seat]):
            piles[f"pile{index}-{seat}"] = showing(pile, 1)
        piles[f"reserve-{seat}"] = showing(table.reserves[seat], 0)
        piles[f"center-{seat}"] = showing(table.centers[seat], 2)
    return piles
