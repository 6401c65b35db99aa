"""What the play page keeps beside the position: the news, and how the person has set Marshal to work."""

from typing import Any, Literal, TypeAlias

from pydantic import BaseModel

from ....play.seat.view import View
from ..panels.handback import report
from ..panels.news import Item, news_since
from ..panels.standing import Standing, standing_in

KIND = "journal"
FORMAT = 1
MOST_NEWS = 3000  # items of one seat

# Only those that are shipped, so that no request makes the server read a file.
Style: TypeAlias = Literal["marshal", "marshal-space", "marshal-war", "marshal-growth"]


class Diary(BaseModel):
    """One seat's. With `--ally self` the person has several."""

    standing: Standing  # as the page last showed it
    news: list[Item] = []
    told: int = 0  # how many items there have ever been
    left: dict[str, Standing] = {}  # by matter, from when it was left to Marshal
    handed_back: tuple[str, Standing] | None = None  # one of those, until the next order


class Journal(BaseModel):
    kind: str = KIND
    format: int = FORMAT
    is_briefed: bool = True  # false in a new game, until it has been explained
    style: Style = "marshal"
    diaries: dict[int, Diary] = {}

    def catch_up(self, view: View, is_marshals_doing: bool = False) -> None:
        diary = self.diaries.get(view.seat)
        news = news_since(diary.standing if diary else None, view, is_marshals_doing)
        diary = self.diaries[view.seat] = diary or Diary(standing=standing_in(view))
        diary.standing, diary.news, diary.told = (
            standing_in(view),
            (diary.news + news)[-MOST_NEWS:],
            diary.told + len(news),
        )

    def leave(self, matter: str) -> None:
        for diary in self.diaries.values():
            diary.left.setdefault(matter, diary.standing)

    def take_back(self, matter: str) -> None:
        for diary in self.diaries.values():
            diary.handed_back = (matter, diary.left.pop(matter)) if matter in diary.left else None

    def close_the_reports(self) -> None:
        for diary in self.diaries.values():
            diary.handed_back = None

    def for_the_page(self, seat: int) -> dict[str, Any]:
        """Of the news, only that of this turn and the last."""
        diary = self.diaries[seat]
        latest = enumerate(diary.news, diary.told - len(diary.news) + 1)
        return {
            "is_briefed": self.is_briefed,
            "style": self.style,
            "news": [
                item.model_dump() | {"number": number}
                for number, item in latest
                if item.turn >= diary.standing.turn - 1
            ],
            "handback": diary.handed_back and report(*diary.handed_back, diary.standing),
        }
