"""Runs the code as a notebook would run one cell."""

from __future__ import annotations

import ast
import os
import sys
import types

import footnote_figures as figures

FILE_NAME = "<code>"
WORKSPACE = "/workspace"


def run(code: str, font_list: str) -> BaseException | None:
    """Returns what the code raised, which has been reported unless it is an exit."""
    figures.prepare(font_list)
    sys.argv = [FILE_NAME]
    # Last, so that a file such as random.py, left by an earlier call, cannot break the libraries.
    sys.path.append(WORKSPACE)
    # pickle and multiprocessing look for the code's functions there.
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    first_process, raised = os.getpid(), None
    for step in (lambda: execute(code, vars(main)), figures.save_open):
        try:
            step()
        except BaseException as error:
            raised = raised or error
            if not isinstance(error, SystemExit):
                report(error, code)
        if os.getpid() != first_process:
            break
    return raised


def execute(code: str, variables: dict) -> None:
    tree = ast.parse(code, FILE_NAME)
    has_value = tree.body and isinstance(tree.body[-1], ast.Expr) and not code.rstrip().endswith(";")
    last = tree.body.pop() if has_value else None
    exec(compile(tree, FILE_NAME, "exec", dont_inherit=True), variables)
    if last:
        value = eval(compile(ast.Expression(last.value), FILE_NAME, "eval", dont_inherit=True), variables)
        if value is not None:
            print(repr(value))


def report(error: BaseException, code: str) -> None:
    """The libraries' frames would push the line that matters out of what the model is shown."""
    import linecache
    import traceback

    linecache.cache[FILE_NAME] = (len(code), None, [line + "\n" for line in code.split("\n")], FILE_NAME)
    whole = traceback.TracebackException.from_exception(error)
    parts = [whole]
    while parts:
        part = parts.pop()
        part.stack[:] = [frame for frame in part.stack if frame.filename.startswith((FILE_NAME, WORKSPACE))]
        parts += filter(None, [part.__cause__, part.__context__, *(getattr(part, "exceptions", None) or [])])
    print("".join(whole.format()), end="", file=sys.__stderr__)
