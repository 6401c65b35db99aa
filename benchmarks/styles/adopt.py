"""Makes a tuned style the shipped one: `python benchmarks/styles/adopt.py FILE`."""

import sys

from hegemon.configs.files import packaged, write_whole
from hegemon.configs.styles import FOLDER, changed, load_style, style_text

# These are the same in every style. Most of the games that a style is tuned on never read them, so they only drift.
SHARED = ("rush_", "scout_", "crowd_", "coast_", "free_troops")

tuned = load_style(sys.argv[1])
learnt = {name: value for name, value in tuned.constants.items() if not name.startswith(SHARED)}
write_whole(packaged(FOLDER) / f"{tuned.base}.yaml", style_text(changed(load_style(tuned.base), learnt)))
