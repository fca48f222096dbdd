"""Starts the native `hopsort` command. It stands outside the package so that it need not import NumPy."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "hopsort", "bin", "hopsort")
    os.execv(program, ["hopsort", *sys.argv[1:]])
