"""Run as any code is, to prove a sandbox. It prints which of NAMES can be imported, and saves matplotlib's font list."""

import glob
import os
import sys
from importlib.util import find_spec

NAMES = "$NAMES".split()


def font_list() -> str:
    """Making it takes seconds where there are many fonts, and a sandbox keeps no cache."""
    from matplotlib import font_manager

    # conda puts fonts where matplotlib does not look.
    for font in font_manager.findSystemFonts([os.path.join(sys.prefix, "fonts")]):
        font_manager.fontManager.addfont(font)
    [path] = glob.glob(os.path.join(os.environ["MPLCONFIGDIR"], "fontlist-*.json"))
    font_manager.json_dump(font_manager.fontManager, path)
    with open(path) as file:
        return f"{os.path.basename(path)}\n{file.read()}"


libraries = [name for name in NAMES if find_spec(name)]
with open("font-list", "w") as saved:
    try:
        saved.write(font_list())
    except ImportError:
        libraries = [name for name in libraries if name != "matplotlib"]
print(*libraries)
