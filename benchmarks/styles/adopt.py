"""Makes a tuned style the shipped one: `python benchmarks/styles/adopt.py FILE`."""

import sys

from hegemon.configs.files import packaged, write_whole
from hegemon.configs.styles import FOLDER, changed, load_style, style_text

tuned = load_style(sys.argv[1])
# The games that it was tuned on seldom have a rush, so those constants have only drifted.
learnt = {name: value for name, value in tuned.constants.items() if not name.startswith(("rush_", "scout_"))}
write_whole(packaged(FOLDER) / f"{tuned.base}.yaml", style_text(changed(load_style(tuned.base), learnt)))
