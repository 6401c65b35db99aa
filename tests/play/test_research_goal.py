"""A research goal, and the way to it through the tree of advances."""

import copy

import pytest

import hegemon


def learnt_until(seat, goal):
    learnt = []
    while goal not in seat.view.advances:
        assert seat.research_goal == goal and "research" not in [each.kind for each in seat.waiting]
        seat.end_turn()
        learnt += [event.detail for event in seat.view.events if event.kind == "advance"]
    return learnt


def test_the_way_holds_what_the_goal_needs_and_no_more_each_after_its_own_needs():
    seat = hegemon.take_seat("ages")
    assert seat.way_to("the republic") == ("Code of Laws", "Writing", "Literacy", "The Republic")
    assert seat.way_to("Alphabet") == ()
    for goal in set(seat.rules.advances) - set(seat.view.advances):
        way, known = seat.way_to(goal), {None, *seat.view.advances}
        needs = [{seat.rules.advances[name].needs, seat.rules.advances[name].also_needs} for name in way]
        assert all(needed <= known | set(way[:place]) for place, needed in enumerate(needs))
        assert way[-1] == goal and set(way[:-1]) == set().union(*needs) - known


@pytest.mark.parametrize("left", [["cities"], ["cities", "state"]])
def test_a_seat_researches_the_way_unasked_even_if_a_style_would_choose_otherwise(left):
    seat = hegemon.take_seat("ages", max_turns=100)
    seat.delegate(left, "marshal-war")
    seat.research("Pottery")
    way = seat.way_to("Literacy")
    seat.aim_for("Literacy")
    assert learnt_until(seat, "Literacy")[:4] == ["Pottery", *way]
    assert seat.research_goal is None
    assert ("research" in [each.kind for each in seat.waiting]) == ("state" not in left)


def test_copies_imagined_seats_and_positions_keep_the_goal_and_none_drops_it(tmp_path):
    seat = hegemon.take_seat("ages")
    seat.aim_for("Literacy")
    assert seat.view.researching == "Code of Laws"
    seat.save(tmp_path / "position")
    others = [copy.deepcopy(seat), seat.imagine(1), hegemon.take_seat(position=tmp_path / "position")]
    seat.aim_for(None)
    assert [each.research_goal for each in (seat, *others)] == [None, "Literacy", "Literacy", "Literacy"]


@pytest.mark.parametrize(
    ("goal", "reason"), [("Alphabet", "known already"), ("Future Technology", "no end"), ("Litracy", "Literacy")]
)
def test_a_goal_that_cannot_be_one_is_refused_and_the_old_one_stays(goal, reason):
    seat = hegemon.take_seat("ages")
    seat.aim_for("Writing")
    with pytest.raises(ValueError, match=reason):
        seat.aim_for(goal)
    assert seat.research_goal == "Writing"
