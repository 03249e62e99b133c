"""Run once, by `setup python`. conda-forge's Chinese font is a variable one, which matplotlib draws only as hairlines."""

import os
import sys

from fontTools import subset, ttLib
from fontTools.varLib import instancer

SOURCE = os.path.join(sys.prefix, "fonts", "NotoSansCJKsc-VF.ttf")
TARGET = os.path.join(sys.prefix, "fonts", "FootnoteSansSC.ttf")
# By their numbers in a font's table of names.
NAMES = {1: "Footnote Sans SC", 2: "Regular", 4: "Footnote Sans SC", 6: "FootnoteSansSC"}
REPLACED_NAMES = (*NAMES, 16, 17)


def is_common(character: int) -> bool:
    """All of the font would take three times as long. The rest is still drawn, from the source."""
    return character < 0x3400 or 0x4E00 <= character < 0xA000 or 0xFE00 <= character <= 0xFFFF


if not os.path.exists(TARGET):
    font = ttLib.TTFont(SOURCE)
    subsetter = subset.Subsetter(subset.Options(layout_features=[], name_IDs=["*"], notdef_outline=True))
    subsetter.populate(unicodes=filter(is_common, font.getBestCmap()))
    subsetter.subset(font)
    instancer.instantiateVariableFont(font, {"wght": 400}, inplace=True, optimize=False)
    font["name"].names = [name for name in font["name"].names if name.nameID not in REPLACED_NAMES]
    for number, name in NAMES.items():
        font["name"].setName(name, number, 3, 1, 0x409)
    font.save(TARGET + ".part")
    os.replace(TARGET + ".part", TARGET)
