"""A seat whose game is kept in a saved game's folder, with its replay so far."""

from ....arena.replays.recording import Recorder
from ....arena.replays.replay import Frame, Replay
from ....play.match import Match, MatchHost
from ....play.players import Contender
from ....play.resuming import read_position
from ....play.seat.seat import Seat
from ....play.take_seat import has_fog
from ....sim.errors import InputError
from .saves import Save


class RecordedHost(MatchHost):
    """It takes a frame of the replay as each turn begins."""

    def __init__(self, match: Match, seat: int, recorder: Recorder) -> None:
        self.recorder = recorder
        self.unsaved: list[Frame] = []
        super().__init__(match, seat, has_fog(match, seat))

    def _play_to_next_turn(self) -> None:
        turn = self.game.turn
        try:
            super()._play_to_next_turn()
        except InputError as error:  # which would pass for a refusal that has changed nothing
            raise RuntimeError("a rival has failed") from error
        if self.game.turn > turn and self.outcome() is None:
            self.unsaved.append(self.recorder.frame())


def recorded(save: Save, match: Match, place: int, earlier: Replay | None = None) -> Seat:
    recorder = Recorder(match, earlier)
    if earlier is None:
        recorder.frame()
        save.write_opening(recorder.replay())
    return Seat(RecordedHost(match, place, recorder))


def resumed(save: Save, rival: Contender | None, ally: Contender | None) -> Seat:
    save.check_format()
    match, place = read_position(save.position, rival, ally)
    host = MatchHost(match, place, has_fog(match, place))
    return Seat(host) if host.outcome() else recorded(save, match, place, save.read_record(match.game.turn))


def host_of(seat: Seat) -> MatchHost:
    assert isinstance(seat._host, MatchHost)
    return seat._host


def store(save: Save, seat: Seat, player: str) -> None:
    """`player` is what a finished replay calls whoever had the seat."""
    host = host_of(seat)
    assert isinstance(host, RecordedHost)
    if seat.outcome is None:
        save.write(seat, host.unsaved)
    else:
        host.recorder.frame()
        replay = host.recorder.replay()
        names = [player if each in host.seats else name for each, name in enumerate(replay.players)]
        save.write_finished(seat, replay.model_copy(update={"players": names}))
    host.unsaved = []
