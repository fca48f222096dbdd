"""Prints the speed targets of hopsort beside what this machine measures."""
