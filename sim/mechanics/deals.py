"""Talks, offers and answers. Whether a seat may offer or accept depends only on what it knows.

The receiver's turn always comes before the proposer's next, so an offer is settled within one round.
"""

from mypy_extensions import i64

from ..game import Game
from ..numbers import NONE, SeatNumber
from ..rules.records import ADVANCES, MOST_GOLD
from ..state.player import Player
from ..state.talks import A_PEACE, ACCEPTED, AN_ADVANCE, DECLINED, SOME_GOLD, UNMADE, WAITING, Offer, Talks, Term
from ..state.teams import ALLIES
from .diplomacy import bind_to_peace
from .research import gain_advance
from .score import is_closing


def _can_deal_with(game: Game, player: Player, rival: SeatNumber) -> bool:
    return player.has_met(rival) and game.players[rival].alive and player.regard[rival] != ALLIES


def open_talks(game: Game, player: Player) -> None:
    """At the start of a turn, and for that turn. None are held so late that an answer could come in a closing turn."""
    if not game.scenario.deals or player.seat >= game.civilizations or is_closing(game, 1):
        return
    for rival in range(game.civilizations):
        last = player.talks.get(rival)
        is_due = last is None or game.turn >= last.turn + game.rules.constants.talks_every
        if is_due and _can_deal_with(game, player, rival):
            player.talks[rival] = Talks(game.turn, game.players[rival].known[:])


def is_talking(game: Game, player: Player, rival: SeatNumber) -> bool:
    """Whether it may make the rival an offer now."""
    talks = player.talks.get(rival)
    if talks is None or talks.turn != game.turn or talks.status != UNMADE:
        return False
    return _can_deal_with(game, player, rival)


def can_offer(game: Game, player: Player, offer: Offer) -> bool:
    """Any sum may be asked, since the rival's treasury is a secret."""
    if offer.proposer != player.seat or not is_talking(game, player, offer.receiver):
        return False
    give, ask, theirs = offer.give, offer.ask, player.talks[offer.receiver].known
    if not _is_term(game, give) or not _is_term(game, ask) or (give.kind == SOME_GOLD and ask.kind == SOME_GOLD):
        return False
    if give.kind == AN_ADVANCE and (not player.knows(give.amount) or theirs[give.amount] == 1):
        return False
    if ask.kind == AN_ADVANCE and (player.knows(ask.amount) or theirs[ask.amount] == 0):
        return False
    return give.gold() <= player.gold


def _is_term(game: Game, term: Term) -> bool:
    if term.kind == AN_ADVANCE:
        return 0 <= term.amount < ADVANCES
    if term.kind == SOME_GOLD:
        return 0 < term.amount <= MOST_GOLD
    return term.kind == A_PEACE and term.amount == 0 and game.scenario.diplomacy


def make_offer(game: Game, player: Player, offer: Offer) -> None:
    talks = player.talks[offer.receiver]
    talks.offer, talks.status = offer, WAITING
    player.gold -= offer.give.gold()  # set aside, so that it cannot be spent or promised twice
    game.log("offer", player.seat, offer.receiver, NONE, offer.words(game.rules))


def waiting_offer(game: Game, proposer: SeatNumber, receiver: SeatNumber) -> Offer | None:
    talks = game.players[proposer].talks.get(receiver)
    return talks.offer if talks is not None and talks.status == WAITING else None


def can_accept(game: Game, player: Player, proposer: SeatNumber) -> bool:
    offer = waiting_offer(game, proposer, player.seat)
    if offer is None or not _can_deal_with(game, player, proposer):
        return False
    return offer.ask.gold() <= player.gold and not (offer.give.kind == AN_ADVANCE and player.knows(offer.give.amount))


def answer_offer(game: Game, player: Player, proposer: SeatNumber, accepts: bool) -> None:
    rival = game.players[proposer]
    talks = rival.talks[player.seat]
    offer = talks.offer
    assert offer is not None
    talks.status = ACCEPTED if accepts else DECLINED
    game.log("deal" if accepts else "no_deal", proposer, player.seat, NONE, offer.words(game.rules))
    if not accepts:
        rival.gold += offer.give.gold()
        return
    player.gold -= offer.ask.gold()
    _receive(game, player, offer.give)
    _receive(game, rival, offer.ask)
    if offer.makes_peace():
        bind_to_peace(game, player, rival)


def _receive(game: Game, player: Player, term: Term) -> None:
    if term.kind == SOME_GOLD:
        player.gold = min(MOST_GOLD, player.gold + term.amount)
    elif term.kind == AN_ADVANCE and not player.knows(term.amount):
        gain_advance(game, player, term.amount)


def decline_the_rest(game: Game, player: Player) -> None:
    """The offers to a player that it has not answered."""
    if game.scenario.deals:
        for proposer in range(game.civilizations):
            if waiting_offer(game, proposer, player.seat) is not None:
                answer_offer(game, player, proposer, False)


def void_offers(game: Game, player: Player) -> None:
    """To and from a player that is out."""
    decline_the_rest(game, player)
    for receiver in player.talks:
        if waiting_offer(game, player.seat, receiver) is not None:
            answer_offer(game, game.players[receiver], player.seat, False)


def advances_to_give(player: Player, rival: SeatNumber) -> list[i64]:
    """By the latest talks, which there must have been, like the next."""
    theirs = player.talks[rival].known
    return [advance for advance in range(i64(ADVANCES)) if player.known[advance] > theirs[advance]]


def advances_to_ask(player: Player, rival: SeatNumber) -> list[i64]:
    theirs = player.talks[rival].known
    return [advance for advance in range(i64(ADVANCES)) if player.known[advance] < theirs[advance]]
