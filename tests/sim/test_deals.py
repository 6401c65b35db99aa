"""Talks, offers and answers."""

import pytest
from invariants import check_invariants
from positions import may, put, teach
from talks import empires, logged, offer, take, term, turn_of

from hegemon.sim.decisions import ANSWER, KINDS, OFFER, YES, is_legal, offer_meant
from hegemon.sim.game import Brain
from hegemon.sim.mechanics.contact import make_contact
from hegemon.sim.mechanics.diplomacy import WAR
from hegemon.sim.mechanics.endings import kill_civ
from hegemon.sim.mechanics.relations import set_regard
from hegemon.sim.mechanics.usual_offers import USUAL_OFFERS
from hegemon.sim.numbers import bit
from hegemon.sim.rules.records import FUTURE_TECHNOLOGY, MOST_GOLD
from hegemon.sim.state.talks import AN_ADVANCE, DECLINED, Offer, Term
from hegemon.sim.state.teams import ALLIES, ENEMIES, NEUTRAL
from hegemon.sim.turn import answer, run
from hegemon.sim.versions import outside_of
from hegemon.staff.agenda import choices_for, waiting
from hegemon.staff.choices.choice import AN_OFFER, TALKS, Subject

POTTERY, MASONRY = term("Pottery").amount, term("Masonry").amount
NO_TRADE = {"terrain": {"Grassland": {"road_trade": 0}}}  # so that only deals move gold


def market(count=2, **keys):
    """Seat 0 has Pottery and the others Masonry. Each has 100 gold."""
    game = empires(count, **{"rules": NO_TRADE} | keys)
    for player in game.players[:count]:
        teach(game, player.seat, "Masonry" if player.seat else "Pottery")
        player.gold = 100
    return game


def gold_of(game):
    return [player.gold for player in game.players[: game.civilizations]]


@pytest.mark.parametrize(
    ("give", "ask"),
    [(give, ask) for give in ("peace", "Pottery", 30) for ask in ("peace", "Masonry", 70) if (give, ask) != (30, 70)],
)
def test_each_kind_of_deal(give, ask):
    game = market()
    first, second = game.players[:2]
    turn_of(game, 0).controls.offer(offer(0, 1, give, ask))
    take(turn_of(game, 1), Subject(AN_OFFER, rival=0), "accept")
    paid = 30 * (give == 30) - 70 * (ask == 70)
    assert gold_of(game) == [100 - paid, 100 + paid]
    assert (second.knows(POTTERY), first.knows(MASONRY)) == (give == "Pottery", ask == "Masonry")
    assert first.regard[1] == second.regard[0] == (NEUTRAL if "peace" in (give, ask) else ENEMIES)
    assert [what for what, _, _ in logged(game, "offer", "deal", "no_deal")] == ["offer", "deal"]
    check_invariants(game)


def test_talks_come_in_the_first_turn_after_contact_and_then_every_so_many_with_one_offer_each():
    game = market(met=False, rules={"constants": {"talks_every": 4}})
    talked = []
    for turn in range(12):
        staff = turn_of(game, 0, turn)
        if staff.view.is_talking(1):
            talked.append(turn)
            take(staff, Subject(TALKS, rival=1), "offer")
        assert not staff.view.can_offer(offer(0, 1, "peace", "peace"))
        if turn == 1:
            make_contact(game, 0, 1)
    assert talked == [2, 6, 10]


@pytest.mark.parametrize("keys", [{"deals": False}, {"alliances": [[0, 1]]}, {"met": False}, {"max_turns": 10}])
def test_there_are_no_talks(keys):
    staff = turn_of(market(3, **keys), 0)
    assert staff.view.talks_with(1) is None
    with pytest.raises(ValueError, match="that offer is not legal"):
        staff.controls.offer(offer(0, 1, "Pottery", 10))


def test_the_last_offer_is_answered_before_the_closing_turns():
    game = market(max_turns=14, rules={"constants": {"talks_every": 1}})
    turn_of(game, 1, 3).controls.offer(offer(1, 0, "Masonry", "Pottery"))
    view = turn_of(game, 0).view
    assert view.can_accept(1) and not view.is_closing() and not view.is_talking(1)
    assert not turn_of(game, 1).view.is_talking(0) and turn_of(game, 0).view.is_closing()


def test_terms_that_cannot_be_offered():
    game = market(3, diplomacy=False)
    view = turn_of(game, 0).view
    assert view.can_offer(offer(0, 1, 100, "Masonry")) and view.can_offer(offer(0, 1, "Pottery", MOST_GOLD))
    gifts = [(101, "Masonry"), (0, "Masonry"), (-5, "Masonry"), (10, 20), ("Alphabet", 10), ("Masonry", 10)]
    asks = [(10, "Pottery"), (10, "Alphabet"), ("Pottery", -5), ("Pottery", MOST_GOLD + 1), ("peace", "peace")]
    assert not any(view.can_offer(offer(0, 1, *terms)) for terms in gifts + asks)
    assert not view.can_offer(Offer(0, 1, term(10), Term(AN_ADVANCE, FUTURE_TECHNOLOGY)))
    assert not any(view.can_offer(offer(*seats, 10, "Masonry")) for seats in [(0, 0), (0, 3), (0, -1), (2, 1)])


def test_what_may_be_offered_goes_by_the_talks_and_by_nothing_hidden():
    game = market()
    staff = turn_of(game, 0)

    def listed():
        return [each.offer.words(game.rules) for each in choices_for(staff, Subject(TALKS, rival=1))[1:]]

    before = listed()
    teach(game, 1, "Pottery", "Alphabet")
    game.players[1].gold = 0
    assert listed() == before and {"Pottery for Masonry", "peace for 800 gold", "50 gold for peace"} < set(before)


@pytest.mark.parametrize("is_answered", [False, True])
def test_gold_that_is_offered_is_set_aside_and_comes_back_if_declined_or_unanswered(is_answered):
    game = market(3)
    staff = turn_of(game, 0)
    staff.controls.offer(offer(0, 1, 80, "Masonry"))
    assert gold_of(game) == [20, 100, 100] and not staff.view.can_offer(offer(0, 2, 80, "Masonry"))
    if is_answered:
        take(turn_of(game, 1), Subject(AN_OFFER, rival=0), "decline")
    assert turn_of(game, 2).view.offer_from(0) is None
    assert gold_of(game) == [100] * 3 and staff.view.talks_with(1).status == DECLINED
    assert not any(event.is_known_to(2) for event in game.events if event.what in ("offer", "no_deal"))
    with pytest.raises(ValueError, match="that answer is not legal"):
        turn_of(game, 1).controls.answer(0, True)


@pytest.mark.parametrize("change", ["poor", "learnt", "allied"])
def test_an_offer_that_can_no_longer_be_accepted(change):
    game = market(3)
    turn_of(game, 0).controls.offer(offer(0, 1, "Pottery", 100))
    staff = turn_of(game, 1)
    assert staff.view.can_accept(0)
    if change == "poor":
        staff.me.gold = 99
    elif change == "learnt":
        teach(game, 1, "Pottery")
    else:
        set_regard(game, 1, 0, ALLIES)
    assert len(choices_for(staff, Subject(AN_OFFER, rival=0))) == 1
    with pytest.raises(ValueError, match="that answer is not legal"):
        staff.controls.answer(0, True)


def test_an_advance_bought_from_two_rivals_is_learnt_once_and_gold_stops_at_the_cap():
    game = market(3)
    game.players[1].gold = MOST_GOLD - 10
    staff = turn_of(game, 0)
    for rival in (1, 2):
        staff.controls.offer(offer(0, rival, 50, "Masonry"))
    for rival in (1, 2):
        turn_of(game, rival).controls.answer(0, True)
    assert staff.me.advances == 2 and gold_of(game) == [0, MOST_GOLD, 150]


@pytest.mark.parametrize("fallen", [0, 2])
def test_an_offer_dies_with_either_party(fallen):
    game = market(3)
    turn_of(game, 0).controls.offer(offer(0, 2, 80, "Masonry"))
    turn_of(game, 1)
    kill_civ(game, game.players[fallen])
    assert game.brains[2].staff(game, game.players[2]).view.offer_from(0) is None and gold_of(game) == [100] * 3


def test_a_peace_by_a_deal_binds_both_for_some_turns_and_then_notice_runs():
    game = market(rules={"constants": {"peace_binds": 12}})
    legion, _ = put(game, "Legion", 0, 5), put(game, "Phalanx", 1, 6)
    turn_of(game, 0).controls.offer(offer(0, 1, "peace", 50))
    turn_of(game, 1).controls.answer(0, True)
    turn_of(game, 0).controls.take_stance(1, WAR)
    view = turn_of(game, 0, 11).view
    assert view.turns_bound(1) == 1 and not view.is_enemy(1) and not may(game, legion, "east")
    assert turn_of(game, 0, 30).view.is_enemy(1) and may(game, legion, "east")


def test_each_matter_with_each_rival_is_settled_apart():
    game = market(3)
    for seat in (0, 1):
        turn_of(game, seat).controls.offer(offer(seat, 2, "peace", "peace"))
    staff = turn_of(game, 2)
    due = [subject for subject in waiting(staff) if subject.rival >= 0]
    assert len(due) == 6
    for settled, subject in enumerate(due, 1):
        take(staff, subject, {TALKS: "no_offer", AN_OFFER: "decline"}.get(subject.kind, "take_stance"))
        assert sum(each.rival >= 0 for each in waiting(staff)) == 6 - settled


def question_by_question(version):
    game = market()
    for player in game.players[:2]:
        game.brains[player.seat] = Brain()
        player.outside = outside_of(bit(OFFER) | bit(ANSWER), version if player.seat else 1)
    run(game)
    return game


def test_the_turn_asks_for_one_of_the_usual_offers_and_for_the_answer():
    game = question_by_question(1)
    legal = [option for option in range(1, len(USUAL_OFFERS)) if is_legal(game, option)]
    assert {USUAL_OFFERS[option]: offer_meant(game, option).words(game.rules) for option in legal} == {
        "peace_for_peace": "peace for peace",
        "advance_for_advance": "Pottery for Masonry",
        "advance_for_gold": "Pottery for 6 gold",
        "gold_for_advance": "12 gold for Masonry",
        "advance_for_peace": "Pottery for peace",
        "peace_for_advance": "peace for Masonry",
        "50_gold_for_peace": "50 gold for peace",
    } | {f"peace_for_{gold}_gold": f"peace for {gold} gold" for gold in (50, 100, 200, 400, 800)}
    answer(game, USUAL_OFFERS.index("advance_for_advance"))
    run(game)
    assert (game.seat, KINDS[game.decision]) == (1, "answer") and answer(game, YES)
    assert game.players[0].knows(MASONRY) and game.players[1].knows(POTTERY)


def test_an_older_id_is_not_asked_and_declines():
    game = question_by_question(0)
    answer(game, USUAL_OFFERS.index("50_gold_for_peace"))
    run(game)
    assert (game.seat, game.turn) == (0, 16) and logged(game, "deal", "no_deal") == [
        ("no_deal", 0, "50 gold for peace")
    ]
