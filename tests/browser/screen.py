"""Reads the card table as a spectator would: from where cards are drawn and what they show."""

#: For each outline on the felt, its cards from the bottom up, as [card, whether its face shows].
READ_TABLE = """() => {
  const middle = (element) => {
    const box = element.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  const slack = document.querySelector(".felt").clientWidth / 50;
  const outlines = [...document.querySelectorAll("[data-outline]")]
    .map((element) => ({ name: element.dataset.outline, ...middle(element) }))
    .sort((a, b) => b.x - a.x);
  const piles = Object.fromEntries(outlines.map(({ name }) => [name, []]));
  const cards = [...document.querySelectorAll(".card")];
  for (const card of cards.sort((a, b) => a.style.zIndex - b.style.zIndex)) {
    const { x, y } = middle(card);
    const under = outlines.find((place) => Math.abs(place.y - y) < slack && place.x < x + slack);
    const rank = card.querySelector("text").textContent.replace("10", "T");
    const suit = card.querySelector("use").getAttribute("href").at(-1);
    const shows = getComputedStyle(card.querySelector("svg")).display !== "none";
    (piles[under?.name ?? "air"] ??= []).push([rank + suit, shows]);
  }
  return piles;
}"""


def on_screen(page):
    return page.evaluate(READ_TABLE)


def expected(table, revealed=False):
    """What `on_screen` should find for one of the engine's tables."""
    piles = {}
    for seat in (0, 1):
        for index, pile in enumerate(table.rows[seat]):
            piles[f"pile{index}-{seat}"] = [[card, revealed or card == pile[-1]] for card in pile]
        piles[f"reserve-{seat}"] = [[card, revealed] for card in reversed(table.reserves[seat])]
        piles[f"center-{seat}"] = [[card, True] for card in table.centers[seat]]
    return piles


def seq_of(page):
    return int(page.get_attribute("[data-viewer]", "data-seq"))
