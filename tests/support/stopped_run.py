"""Runs a command, which gets a signal as it first reaches the nth line of the code that stores things.

    python stopped_run.py SIGNAL N COMMAND...

If it gets to its end, it prints the number of such lines last.
"""

import signal
import sys
from inspect import CO_OPTIMIZED
from pathlib import Path

import tmplx
from tmplx.cli.main import main

STORING = tuple(str(Path(tmplx.__file__).with_name(name)) for name in ("project", "pipeline", "files.py"))
reached = set()


def trace(frame, event, argument):
    code = frame.f_code
    if not code.co_filename.startswith(STORING) or not code.co_flags & CO_OPTIMIZED:  # only functions have the flag
        return None
    if event == "line" and (code.co_filename, frame.f_lineno) not in reached:
        reached.add((code.co_filename, frame.f_lineno))
        if len(reached) == int(sys.argv[2]):
            signal.raise_signal(int(sys.argv[1]))
    return trace


signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits that it is ignored
sys.settrace(trace)
try:
    main(sys.argv[3:])
finally:
    print(len(reached))
