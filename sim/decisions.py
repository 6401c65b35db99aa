"""The decisions at which a game can stop: their kinds, options, defaults and effects.

| Kind       | Subject        | Options                                                       |
|------------|----------------|---------------------------------------------------------------|
| STRATEGY   |                | only 0; the strategy itself is set on the classic script      |
| ORDER      | a unit         | a key, or GO_TO plus a tile                                   |
| PRODUCTION | a city         | an item                                                       |
| BUY        | a city         | NO, YES                                                       |
| RESEARCH   |                | an advance                                                    |
| REVIEW     |                | a bit for each thing that the player wants to be asked about  |
| RATES      |                | see `rates_option`                                            |
| GOVERNMENT |                | a government; the present one means no revolution             |
| STANCE     | a rival        | PEACE, WAR                                                    |
| WAKE       | a resting unit | NO, YES                                                       |
| LAUNCH     |                | NO, YES                                                       |
| OFFER      | a rival        | one of `USUAL_OFFERS`, of which the first is none             |
| ANSWER     | a rival        | NO, YES                                                       |
| COMMAND    |                | only 0, which ends a spell of orders given through `Controls` |
"""

from typing import Final

from mypy_extensions import i64

from .game import Game
from .mechanics.deals import answer_offer, can_accept, can_offer, make_offer
from .mechanics.diplomacy import stance_towards, take_stance
from .mechanics.government import can_adopt, rates_of, rates_option, revolt
from .mechanics.orders import KEYS, WAIT, can_order, give_order
from .mechanics.production import buy, can_build
from .mechanics.research import begin_research, can_research, research_cost
from .mechanics.spaceship import launch
from .mechanics.usual_offers import NO_OFFER, USUAL_OFFERS, usual_offer
from .rules.records import ADVANCES, GOVERNMENTS, ITEMS
from .state.talks import Offer

STRATEGY: Final = 0
ORDER: Final = 1
PRODUCTION: Final = 2
BUY: Final = 3
RESEARCH: Final = 4
REVIEW: Final = 5
RATES: Final = 6
GOVERNMENT: Final = 7
STANCE: Final = 8
WAKE: Final = 9
LAUNCH: Final = 10
OFFER: Final = 11
ANSWER: Final = 12
KINDS: Final = (
    "strategy",
    "order",
    "production",
    "buy",
    "research",
    "review",
    "rates",
    "government",
    "stance",
    "wake",
    "launch",
    "offer",
    "answer",
)
COMMAND: Final = 13  # not among the KINDS, which are the questions that a turn puts one at a time
CHOICE: Final = 14  # never `game.decision`: a seat that has this outside is stopped for within its COMMAND

NO: Final = 0
YES: Final = 1

REVIEW_CITIES: Final = 1
REVIEW_UNITS: Final = 2
REVIEW_RATES: Final = 4
REVIEW_STANCES: Final = 8
REVIEW_TOPICS: Final = ("cities", "units", "rates", "stances")


def option_count(kind: i64) -> i64:
    """Go-to orders aside."""
    if kind == ORDER:
        return KEYS
    if kind == PRODUCTION:
        return ITEMS
    if kind == RESEARCH:
        return ADVANCES + 1
    if kind == REVIEW:
        return 2 * REVIEW_STANCES
    if kind == RATES:
        return rates_option(0, 10) + 1
    if kind == GOVERNMENT:
        return GOVERNMENTS
    if kind == OFFER:
        return len(USUAL_OFFERS)
    return 1 if kind == STRATEGY or kind == COMMAND else 2


def is_legal(game: Game, option: i64) -> bool:
    kind = game.decision
    if kind == ORDER:
        return option >= 0 and can_order(game, game.unit_asked(), option)
    if not 0 <= option < option_count(kind):
        return False
    if kind == PRODUCTION:
        return can_build(game, game.mover(), game.city_asked(), option)
    if kind == RESEARCH:
        return can_research(game, game.mover(), option)
    if kind == GOVERNMENT:
        return can_adopt(game, game.mover(), option)
    if kind == OFFER and option != NO_OFFER:
        offer = offer_meant(game, option)
        return offer is not None and can_offer(game, game.mover(), offer)
    if kind == ANSWER and option == YES:
        return can_accept(game, game.mover(), game.asked_rival)
    return True


def offer_meant(game: Game, option: i64) -> Offer | None:
    """By an option of the OFFER that is being asked."""
    return usual_offer(game.mover(), game.asked_rival, option, research_cost(game, game.mover()))


def default_option(game: Game) -> i64:
    """The legal answer that changes least."""
    kind = game.decision
    player = game.mover()
    if kind == ORDER:
        return WAIT
    if kind == RATES:
        return rates_option(player.science_rate, player.luxury_rate)
    if kind == GOVERNMENT:
        return player.government.id
    if kind == STANCE:
        return stance_towards(player, game.asked_rival)
    if kind == PRODUCTION and is_legal(game, game.city_asked().item):
        return game.city_asked().item
    if kind == PRODUCTION or kind == RESEARCH:
        for place in range(option_count(kind)):
            option = (place + 1) % option_count(kind)  # Settlers, which can empty a city, come last
            if is_legal(game, option):
                return option
    return NO


def carry_out(game: Game, option: i64) -> None:
    """The option must be legal."""
    kind = game.decision
    player = game.mover()
    if kind == ORDER:
        give_order(game, game.unit_asked(), option)
    elif kind == PRODUCTION:
        game.city_asked().item = option
        game.city_asked().needs_orders = False
    elif kind == BUY and option == YES:
        buy(game, player, game.city_asked())
    elif kind == RESEARCH:
        begin_research(game, player, option)
    elif kind == REVIEW:
        game.reviewing = option
    elif kind == RATES:
        player.science_rate, player.luxury_rate = rates_of(option)
    elif kind == GOVERNMENT and option != player.government.id:
        revolt(game, player, option)
    elif kind == STANCE:
        take_stance(game, player, game.asked_rival, option)
    elif kind == WAKE and option == YES:
        game.unit_asked().called = True
    elif kind == LAUNCH and option == YES:
        launch(game, player)
    elif kind == OFFER and (offer := offer_meant(game, option)) is not None:
        make_offer(game, player, offer)
    elif kind == ANSWER:
        answer_offer(game, player, game.asked_rival, option == YES)
