"""A stand-in for a language model: it reads nothing but the tools' text, and answers with a call.

    python examples/scripted_model.py

It plays `ages` for peace, growth and the spaceship. The examples for Inspect and TRL run on it, and
benchmarks/text_tools.py measures it.
"""

import re

import hegemon

GOALS = "The Republic, Currency, Mysticism, Democracy, Construction, Religion, Banking, University, Railroad, Robotics"
PLAN = (
    "SS Module, 4 SS Component, 6 SS Structural, Apollo Program, 1 defender per city, {settlers} Settlers, Temple, "
    "{defence}Marketplace, Library, Granary, Cathedral, Aqueduct, Bank, University, Colosseum, Factory, "
    "J.S. Bach's Cathedral, Michelangelo's Chapel, Copernicus' Observatory, Isaac Newton's College, Darwin's Voyage, "
    "Magellan's Expedition, Shakespeare's Theatre, Women's Suffrage, SETI Program, Hoover Dam, United Nations, "
    "Cure for Cancer, City Walls, Courthouse, 2 defender per city"
)
MOST_TRIBUTE = 200  # gold


class ScriptedModel:
    def __init__(self) -> None:
        self.given: set[str] = set()
        self.is_threatened = False
        self.has_acted = False

    def __call__(self, reply: str) -> tuple[str, dict]:
        """From the last reply, or the opening, to a tool's name and its arguments."""
        orders = [] if self.has_acted else self.standing_orders(reply) + answers_to(reply)
        self.has_acted = bool(orders)
        return ("act", {"orders": orders}) if orders else ("advance", {"turns": 20})

    def standing_orders(self, reply: str) -> list[str]:
        """Those that it has not given yet."""
        turn = int(re.search(r"^Turn (\d+) of", reply, re.MULTILINE)[1])
        self.is_threatened |= "Threatened:" in reply
        defence = "City Walls, 2 defender per city, " * self.is_threatened
        wanted = [
            f"research {GOALS}, Genetic Engineering, Fusion Power, Future Technology",
            f"plan {PLAN.format(settlers=6 if turn < 150 else 2, defence=defence)}",
            "adopt Democracy" if re.search(r"Learnt:.*Democracy", reply) else "adopt Republic",
            "science most",
            "spend above 60",
            *["luxury 20"] * ("The government is now Republic" in reply),
        ]
        orders = [order for order in wanted if order not in self.given]
        self.given.update(orders)
        return orders


def answers_to(reply: str) -> list[str]:
    """Labels: for peace, for a swap of advances, for a tribute that it can bear, and for the launch."""
    labels = []
    for line in reply.splitlines():
        wanted = r"want peace|launch, to arrive on turn \d+$"
        if line.startswith("- Talks"):
            wanted = (
                "offer peace for peace" if "offer peace for peace" in line else r"offer (?!peace)\D+ for (?!peace)\D"
            )
        elif demand := re.match(r"- Player \d+ offers you .* and asks for (?:(\d+) gold)?", line):
            wanted = "accept" if "accept" in line and int(demand[1] or 0) <= MOST_TRIBUTE else "decline"
        labels += re.findall(rf"\[(\d+[a-z])\] (?:{wanted})", line)[:1]
    return labels


if __name__ == "__main__":
    game, model = hegemon.TextGame("ages", opponent="classic"), ScriptedModel()
    reply = game.reset()
    while game.outcome is None:
        tool, arguments = model(reply)
        print(reply, f"> {tool} {arguments}", sep="\n\n", end="\n\n")
        reply = getattr(game, tool)(**arguments)
    print(reply)
