import json

from . import _native
from ._report import Record, Table


def reproduce() -> Table:
    """Checks the RDN and PSEN papers: rows of `source`, `claim`, `paper`, `measured` and `agrees`."""
    claims, text = _native.reproduce()
    return Table(json.loads(claims, object_hook=Record), text)
