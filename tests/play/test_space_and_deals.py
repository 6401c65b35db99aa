"""The spaceship and deals, from a seat."""

import json

import pytest
from seats import all_of, build_ship, game_of, in_talks, offer_to

import hegemon
from hegemon.play.seat.records.things import Matter

SHORT = {"constants": {"longest_flight": 6, "shortest_flight": 3, "ship_boosters": 1}}


def refusal(seat, call, *arguments):
    before = all_of(seat)
    with pytest.raises(ValueError) as refused:
        getattr(seat, call)(*arguments)
    assert all_of(seat) == before
    return str(refused.value)


def test_a_game_without_them_says_so():
    seat = in_talks(deals=False)
    assert (seat.view.spaceship, seat.view.offers, seat.view.rivals[0].next_talks) == (None, (), None)
    assert "has no spaceship" in refusal(seat, "launch") and "has no deals" in refusal(seat, "offer", 1, "peace", 5)
    assert "has no spaceship" in refusal(seat, "build", seat.view.cities[0], "SS Structural")
    assert "paceship" not in seat.view.text() and seat.choices("spaceship") == []


def test_a_ship_is_built_launched_and_arrives():
    seat = in_talks(spaceship=True, deals=False, rules=SHORT)
    city = seat.view.cities[0]
    assert "nobody has built the Apollo Program" in refusal(seat, "build", city, "SS Structural")
    build_ship(seat, 0, (3, 3, 3))
    assert "it needs Robotics" in refusal(seat, "build", city, "SS Module")
    assert "room for no more" in refusal(seat, "build", city, "SS Component")
    assert refusal(seat, "launch").endswith("it still needs 1 SS Structural")
    assert "To launch it needs 1 SS Structural." in seat.view.text() and Matter("spaceship") not in seat.waiting

    seat.build(city, "SS Structural")
    game_of(seat).players[0].cities[0].shield_store = 80
    seat.end_turn()
    ship = seat.view.spaceship
    assert "You built an SS Structural." in map(str, seat.view.events) and Matter("spaceship") in seat.waiting
    assert (ship.parts["SS Structural"], ship.can_launch, ship.flight, ship.launches) == (4, True, 6, ())
    assert [choice.purpose for choice in seat.choices("spaceship")] == ["postpone", "launch"]

    arrival = seat.view.turn + 6
    assert str(seat.launch()[0]) == f"You launched a spaceship from {city}, to arrive on turn {arrival}."
    (launch,) = json.loads(json.dumps(seat.view.to_dict()))["spaceship"]["launches"]
    assert (launch["seat"], launch["at"], launch["arrives_on"]) == (0, [1, 1], arrival)
    assert f"arrives on turn {arrival}" in refusal(seat, "launch") and f"arrives on turn {arrival}" in seat.view.text()
    while seat.outcome is None:
        seat.end_turn()
    assert (seat.outcome, seat.view.turn, str(seat.view.events[-1])) == ("win", arrival, "Your spaceship arrived.")


def test_a_rivals_parts_are_public():
    seat = in_talks(spaceship=True)
    build_ship(seat, 1, (2, 0, 1))
    (ship,) = seat.view.spaceship.building
    assert (ship.seat, ship.at, sum(ship.parts.values()), sum(seat.view.spaceship.parts.values())) == (1, None, 3, 0)
    assert "Player 1: 2 SS Structural, 1 SS Module." in seat.view.text()


def test_an_offer_sets_its_gold_aside_until_it_is_answered():
    seat = in_talks()
    rival, turn = seat.view.rivals[0], seat.view.turn
    assert rival.can_offer and rival.advances == ("Alphabet", "Masonry") and Matter("talks", 1) in seat.waiting
    assert "That you lack: Alphabet." in seat.view.text()
    gold = seat.view.gold
    (event,) = seat.offer(rival, give=40, ask="alphabet")
    assert str(event) == "You offered player 1 40 gold for Alphabet." and Matter("talks", 1) not in seat.waiting
    assert (seat.view.gold, seat.view.rivals[0].offered) == (gold - 40, (40, "Alphabet"))
    assert refusal(seat, "offer", 1, "peace", "peace").endswith(
        f"one offer, and the next talks are on turn {turn + 16}"
    )
    seat.end_turn()
    assert "Player 1 declined your offer of 40 gold for Alphabet." in map(str, seat.view.events)
    assert seat.view.gold >= gold and seat.view.rivals[0].offered is None


@pytest.mark.parametrize("max_turns", [26, 27, 28, 29])
def test_talks_come_when_the_view_says(max_turns):
    seat = in_talks(max_turns=max_turns)
    said, held = [seat.view.rivals[0].next_talks], []
    seat.end_turn()
    while seat.outcome is None:
        held += [seat.view.turn] * seat.view.rivals[0].can_offer
        seat.end_turn()
    assert said == (held or [None])


@pytest.mark.parametrize(
    ("give", "ask", "reason"),
    [
        (5, 6, "gold cannot be traded for gold"),
        (500, "peace", "the treasury holds only"),
        ("Alphabet", "peace", "this seat does not know Alphabet"),
        ("Masonry", 5, "it knows Masonry already"),
        ("peace", "Masonry", "this seat knows Masonry already"),
        ("peace", "Flight", "it does not know Flight"),
        ("Potery", "peace", "did you mean 'Pottery'"),
        *((bad, "peace", "give is 'peace', the name of an advance, or") for bad in (0, -5, 2.5, True, None, 10**30)),
    ],
)
def test_a_bad_offer_is_refused_with_its_reason(give, ask, reason):
    assert reason in refusal(in_talks(), "offer", 1, give, ask)


def test_an_offer_is_accepted_once():
    seat = in_talks()
    offer_to(seat, "Alphabet", 30)
    (offer,), gold = seat.view.offers, seat.view.gold
    assert seat.view.to_dict()["offers"] == [{"rival": 1, "give": "Alphabet", "ask": 30, "can_accept": True}]
    assert "Player 1's offer of Alphabet for 30 gold." in seat.view.text() and Matter("offer", 1) in seat.waiting
    assert [choice.purpose for choice in seat.choices(offer)] == ["decline", "accept"]
    assert "True or False" in refusal(seat, "answer", offer, "no") and "view.offers" in refusal(seat, "answer", 1, True)
    events = seat.answer(offer, True)
    assert str(events[0]) == "You accepted player 1's offer of Alphabet for 30 gold."
    assert "Alphabet" in seat.view.advances and (seat.view.gold, seat.view.offers) == (gold - 30, ())
    assert "does not wait for an answer" in refusal(seat, "answer", offer, True)


def test_tribute_buys_a_peace_that_binds_if_the_seat_can_pay():
    seat = in_talks()
    offer_to(seat, "peace", 500)
    assert "cannot be accepted: the treasury holds only" in refusal(seat, "answer", seat.view.offers[0], True)
    seat.answer(Matter("offer", 1), False)
    seat = in_talks()
    offer_to(seat, "peace", 50)
    seat.answer(seat.view.offers[0], accept=True)
    assert (seat.view.rivals[0].relation, seat.view.rivals[0].peace_binds) == ("peace", 16)


def test_a_program_that_takes_first_choices_makes_no_deal_and_no_launch():
    seat = in_talks(spaceship=True)
    offer_to(seat, "peace", 50)
    build_ship(seat, 0, (4, 2, 3))
    assert {"talks", "offer", "spaceship"} <= {subject.kind for subject in seat.waiting}
    while seat.waiting:
        seat.choose(seat.choices(seat.waiting[0])[0])
    assert seat.view.spaceship.can_launch and seat.view.rivals[0].relation == "war" and not seat.view.rivals[0].offered


def test_an_offer_waits_in_a_position_and_in_an_imagined_game(tmp_path):
    seat = in_talks()
    offer_to(seat, "Alphabet", 30)
    seat.save(path := tmp_path / "p.json.gz")
    for again in (hegemon.take_seat(position=path), seat.imagine(0, "idle")):
        again.answer(seat.view.offers[0], True)
        assert "Alphabet" in again.view.advances
