"""`marshal`'s styles: what each plays for, what it does without when told to, and when `marshal` takes which."""

import pytest
from positions import building, deal, played, put, town
from talks import empires, offer, space_age, turn_of

import hegemon
from hegemon.baselines.marshal.outlook import Outlook
from hegemon.baselines.marshal.player import best_choice
from hegemon.baselines.marshal.style import AIMS
from hegemon.configs.rules import numbers_of
from hegemon.configs.styles import StyleForm, constants_of, doctrine_of, load_style, shipped_doctrine
from hegemon.play.match import play_on
from hegemon.play.players import style_player
from hegemon.sim.mechanics.cities import add_building
from hegemon.sim.mechanics.deals import make_offer, open_talks
from hegemon.sim.mechanics.research import learn
from hegemon.sim.mechanics.spaceship import launch
from hegemon.sim.numbers import NONE
from hegemon.sim.rules.records import ATTACK
from hegemon.sim.state.spaceship import Spaceship
from hegemon.staff.agenda import choices_for, waiting
from hegemon.staff.choices.choice import A_UNIT, PURPOSE_NAMES, SUBJECT_NAMES, Subject

FIRST_SEED = 5000  # beyond the test maps
APART = {"base": "ages", "deals": False, "map": {"width": 40, "height": 20, "layout": "islands", "land": 25}}


def ending_of(player, rival, seed):
    play_on([match := deal("ages", seed, player, rival)])
    return match.game.cause if match.outcome(0) == "win" else None


@pytest.mark.parametrize(
    ("style", "rival", "cause"),
    [("war", "space", "conquest"), ("growth", "war", "score"), ("space", "growth", "spaceship")],
)
def test_on_ages_each_style_wins_by_its_own_ending(style, rival, cause):
    seeds = range(FIRST_SEED, FIRST_SEED + 30)
    assert any(ending_of(f"marshal-{style}", f"marshal-{rival}", seed) == cause for seed in seeds)


def what_it_had(forgo):
    """At any tenth turn, until it has taken something from its rival."""
    player = style_player("mine", StyleForm(base="marshal-war", forgo=forgo, constants={"war_from": 150}))
    match, had = deal(APART, FIRST_SEED, player, "idle"), set()
    game, me = match.game, match.game.players[0]
    at_first = me.cities[0].buildings
    while not game.is_over() and me.conquests == 0:
        made = [row for city in me.cities for row in game.rules.buildings if (city.buildings & ~at_first) >> row.id & 1]
        facts = {
            "buildings": any(not row.wonder for row in made),
            "wonders": any(row.wonder for row in made),
            "science": me.discoveries > 10,
            "government": me.government.name != "Despotism",
            "works": any(unit.job != NONE for unit in me.units),
            "attackers": any(unit.kind.role == ATTACK for unit in me.units),
        }
        had |= {part for part, is_so in facts.items() if is_so}
        play_on([match], game.turn + 10)
    return had


@pytest.mark.parametrize("part", ["buildings", "wonders", "science", "government", "works", "attackers"])
def test_it_uses_every_part_of_the_game_unless_it_forgoes_it(part):
    assert part in what_it_had([]) and part not in what_it_had([part])


def pick(staff, kind, doctrine=None):
    subject = next(each for each in waiting(staff) if SUBJECT_NAMES[each.kind] == kind)
    return best_choice(staff, subject, choices_for(staff, subject, False), doctrine or shipped_doctrine())


@pytest.mark.parametrize(
    ("wish", "way"),
    [
        ("study_commerce", {"Alphabet", "Code of Laws", "Writing", "Literacy", "The Republic"}),
        ("study_freedom", {"Alphabet", "Code of Laws", "Ceremonial Burial", "Monarchy"}),
    ],
)
def test_research_goes_straight_to_its_goal(wish, way):
    nothing = {name: 0 for name in constants_of(load_style("marshal-growth")) if name.startswith("study_")}
    doctrine = doctrine_of(StyleForm(base="marshal-growth", constants=nothing | {wish: 500, "rush_until": 0}))
    game, learnt = empires(), set()
    staff = turn_of(game, 0)
    for _ in way:
        advance = pick(staff, "research", doctrine).option
        learn(game, staff.me, advance)
        learnt.add(game.rules.advances[advance].name)
    assert learnt == way


def aim_of(staff):
    return AIMS[Outlook(staff, None, shipped_doctrine()).style.aim]


def test_marshal_changes_its_style_by_what_it_sees():
    game = empires(max_turns=300)
    put(game, "Militia", 0, 7)
    staff = turn_of(game, 0)
    assert aim_of(staff) == "war"  # a neighbour, and no walls
    add_building(game, staff.me.cities[0], building("City Walls"))
    assert aim_of(staff) == "growth"
    game.turn = 200
    staff = game.brains[0].staff(game, game.players[0])
    learn(game, staff.me, numbers_of("advances")["The Wheel"])
    assert aim_of(staff) == "war"  # its Chariots outgun the rival's garrisons
    staff.me.spaceship = Spaceship(1, 0, 0)
    assert aim_of(staff) == "space"
    game.players[1].spaceship = Spaceship(4, 2, 3)
    launch(game, game.players[1])
    assert aim_of(staff) == "war"


@pytest.mark.parametrize("style", ["marshal", "marshal-growth"])
def test_it_takes_the_capital_of_a_rival_that_has_launched(style):
    game = empires(max_turns=100)
    army = [put(game, "Armor", 0, 1) for _ in range(3)]
    put(game, "Militia", 1, 8)
    town(game, 1, 5, size=2)  # nearer
    put(game, "Militia", 1, 5)
    game.players[1].spaceship = Spaceship(4, 2, 3)
    launch(game, game.players[1])
    staff, subject = turn_of(game, 0), Subject(A_UNIT, unit=army[0])
    choice = best_choice(staff, subject, choices_for(staff, subject), shipped_doctrine(style))
    assert (PURPOSE_NAMES[choice.purpose], choice.tile) == ("storm", game.players[1].capital)


def test_with_all_advances_and_no_neighbour_it_flies_to_space():
    game = played(space_age(), 0, "marshal", "idle")
    assert (game.cause, game.winners) == ("spaceship", 1)


@pytest.mark.parametrize(
    ("give", "ask", "answer"),
    [("Pottery", "Masonry", "accept"), ("Pottery", 900, "decline"), (1, "Masonry", "decline")],
)
def test_it_takes_a_fair_deal_and_no_other(give, ask, answer):
    game = empires()
    learn(game, game.players[0], numbers_of("advances")["Masonry"])
    learn(game, game.players[1], numbers_of("advances")["Pottery"])
    game.players[0].gold = game.players[1].gold = 1000
    turn_of(game, 1)
    open_talks(game, game.players[1])
    make_offer(game, game.players[1], offer(1, 0, give, ask))
    assert PURPOSE_NAMES[pick(turn_of(game, 0), "offer").purpose] == answer


@pytest.mark.parametrize("preset", ["settle", "explore", "defend", "crossing"])
def test_it_reaches_a_goal_more_often_than_classic(preset):
    scores = [hegemon.evaluate(name, game=preset, maps=40, seed=FIRST_SEED)["score"] for name in ("marshal", "classic")]
    assert scores[0] > scores[1]
