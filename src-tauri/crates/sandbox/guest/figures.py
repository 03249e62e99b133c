"""Turns matplotlib's figures into files, with a font that has Chinese. Nothing happens until the code imports it."""

from __future__ import annotations

import functools
import itertools
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

WORKSPACE = "/workspace/"
FOLDER = "/workspace/figures"
DOTS_PER_INCH = 144
CHINESE_FONTS = (
    # regular_font.py makes it.
    "Footnote Sans SC",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    # Of a collection, matplotlib sees only the first face.
    "Noto Sans CJK JP",
    "Droid Sans Fallback",
)


class Adapter:
    """An import hook. Unlike a backend of our own, it survives `matplotlib.use("Agg")`."""

    def __init__(self, font_list: str) -> None:
        self.font_list = font_list

    def find_spec(self, name: str, path: list[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name == "matplotlib":
            restore_font_list(self.font_list)
        adapt = ADAPTATIONS.get(name)
        spec = adapt and PathFinder.find_spec(name, path)
        if spec:
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), adapt(module))
        return spec


def prepare(font_list: str) -> None:
    sys.meta_path.insert(0, Adapter(font_list))


def restore_font_list(font_list: str) -> None:
    """`font_list` is the name of matplotlib's cache file and then its text, as the proof found them."""
    name, _, text = font_list.partition("\n")
    if name:
        os.makedirs(os.environ["MPLCONFIGDIR"], exist_ok=True)
        with open(os.path.join(os.environ["MPLCONFIGDIR"], name), "w") as file:
            file.write(text)


@functools.lru_cache
def chinese_fonts() -> list[str]:
    """The best, and one for the characters that it lacks."""
    known = {font.name for font in sys.modules["matplotlib.font_manager"].fontManager.ttflist}
    return [name for name in CHINESE_FONTS if name in known][:2]


def adapt_fonts(fonts: ModuleType) -> None:
    """Not through rcParams: styles reset those, and models set them to fonts that are not here, such as SimHei."""
    import logging

    if chinese_fonts():
        asked, fallbacks = fonts.FontProperties.get_family, ["DejaVu Sans", *chinese_fonts()]
        fonts.FontProperties.get_family = lambda self: list(dict.fromkeys([*asked(self), *fallbacks]))
        logging.getLogger(fonts.__name__).setLevel(logging.ERROR)


def adapt_formulas(mathtext: ModuleType) -> None:
    """Text with a formula in it uses only its first font."""
    parse = mathtext.MathTextParser.parse

    def parse_with_chinese(parser, s, dpi=72, prop=None, **options):
        if prop and chinese_fonts() and any("\u2e80" <= character <= "\uffef" for character in s):
            prop = prop.copy()
            prop.set_family(chinese_fonts()[0])
        return parse(parser, s, dpi, prop, **options)

    mathtext.MathTextParser.parse = parse_with_chinese


def adapt_figures(module: ModuleType) -> None:
    savefig = module.Figure.savefig

    @functools.wraps(savefig)
    def save_and_note(figure, fname, *arguments, **options) -> None:
        savefig(figure, fname, *arguments, **options)
        path = fname if isinstance(fname, (str, os.PathLike)) else getattr(fname, "name", None)
        if isinstance(path, (str, os.PathLike)) and os.path.realpath(path).startswith(WORKSPACE):
            figure.footnote_saved = contents(figure)

    module.Figure.savefig = save_and_note
    module.Figure.show = lambda figure, *_, **__: save(figure)


def adapt_pyplot(pyplot: ModuleType) -> None:
    pyplot.show = functools.wraps(pyplot.show)(lambda *_, **__: save_open())


ADAPTATIONS = {
    "matplotlib.font_manager": adapt_fonts,
    "matplotlib.mathtext": adapt_formulas,
    "matplotlib.figure": adapt_figures,
    "matplotlib.pyplot": adapt_pyplot,
}


def save_open() -> None:
    pyplot = sys.modules.get("matplotlib.pyplot")
    for number in pyplot.get_fignums() if pyplot else []:
        figure = pyplot.figure(number)
        pyplot.close(figure)
        save(figure)


def save(figure) -> None:
    if contents(figure) in ([], getattr(figure, "footnote_saved", None)):
        return
    import io

    # Drawn first, so that a figure that cannot be drawn leaves no empty file.
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=DOTS_PER_INCH, bbox_inches="tight")
    os.makedirs(FOLDER, exist_ok=True)
    paths = (f"{FOLDER}/figure-{number}.png" for number in itertools.count(1))
    with open(next(path for path in paths if not os.path.lexists(path)), "xb") as file:
        file.write(picture.getvalue())
    figure.footnote_saved = contents(figure)


def contents(figure) -> list:
    """What is drawn in it. A figure that is cleared or added to after it was saved is a new picture."""
    own = [part for part in figure.get_children() if part is not figure.patch]
    return own + [part for axes in figure.axes for part in axes.get_children()]
