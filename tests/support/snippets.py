"""Finding the code in a page of the manual."""

import re

# A block that opens with a comment holding a file's name is that file.
BLOCK = re.compile(r"^```(python|yaml|text|console)\n(?:# (\w+\.\w+)\n)?(.*?)^```", re.DOTALL | re.MULTILINE)
