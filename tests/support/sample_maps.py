"""A small map in each format that can be read."""

import json
import struct

import numpy as np

TEXT_MAP = "wrap: true\n.g0p.\n.hf~1\n"
OLD_SAV = """[game]
version=11105
[map]
width=4
height=2
r0sx=1
r0sy=0
t000=" gp "
t001=":hf+"
n000="0200"
n001="0000"
"""
NEW_SAV = """[scenario]
description=_("A \\"map\\"
[map]
t0000=of lies")
[savefile]
extras_vector="Irrigation","Mine","Hut","Road",
  "Railroad","River"
terrident={"name","identifier"
"Ocean"," "
"Deep Ocean",":"
"Lake","+"
"Grassland","G"
"Plains","p"
"Hills","h"
"Forest","f"
}
[script]
code=$
[map] t0000="x"
$
[settings]
set={"name","value","gamestart"
"topology","WRAPX","WRAPX|ISO"
"xsize",4,64
"ysize",2,64
}
[map]
t0000=" Gp "  ; the north
t0001=":hf+"
startpos={"x","y","exclude","nations"
1,0,FALSE,"Müller#Irish"
}
e01_0000="0200"
e01_0001="0000"
[player0]
t0000="uuuu"
"""


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def zero_ad(folder, version=7, units=92, circular=False, entities=()):
    """A ramp 32 tiles long, rising eastwards by a quarter of a metre a tile out of water 4 m deep."""
    heights = np.tile(np.arange(33) * units // 4, (33, 1)).astype("<u2").tobytes()
    more = "".join(
        f'<Entity><Template>{template}</Template><Player>{owner}</Player><Position x="{x}" z="{z}"/></Entity>'
        for template, owner, x, z in entities
    )
    saved(folder, "ramp.xml", f"""<Scenario>
        <Environment><Water><WaterBody><Height>4</Height></WaterBody></Water></Environment>
        <ScriptSettings><![CDATA[{json.dumps({"CircularMap": circular})}]]></ScriptSettings><Entities>
        <Entity><Template>a/civil_centre</Template><Player>1</Player><Position x="90.5" z="62"/></Entity>
        <Entity><Template>gaia/flora_tree</Template><Player>0</Player><Position x="100" z="60"/></Entity>
        {more}</Entities></Scenario>""")  # fmt: skip
    return saved(folder, "ramp.pmp", struct.pack("<4sIII", b"PSMP", version, 4 + len(heights), 2) + heights)
