"""The library's JSON reports as objects."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from . import _html


class Record(dict[str, Any]):
    """A JSON object inside a report, such as a stage. Its keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"no {name!r} here, only {', '.join(self)}")
        return self[name]


class Report:
    """Its attributes are the keys of the command's JSON, and `str` gives the command's text."""

    #: What the command would note on standard error, such as a skipped header.
    notes: list[str]

    def __init__(self, describe: Callable[[], tuple[str, str]], notes: Sequence[str] = ()) -> None:
        self._describe = describe
        self.notes = list(notes)

    @cached_property
    def _json_and_text(self) -> tuple[str, str]:
        return self._describe()

    @cached_property
    def _fields(self) -> Record:
        fields: Record = json.loads(self.to_json(), object_hook=Record)
        return fields

    def to_json(self) -> str:
        return self._json_and_text[0]

    def to_dict(self) -> dict[str, Any]:
        """Plain dictionaries and lists, which can be pickled."""
        fields: dict[str, Any] = json.loads(self.to_json())
        return fields

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._fields.__getattr__(name)

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *self._fields}

    def __repr__(self) -> str:
        return "\n".join([self._json_and_text[1].rstrip(), *(f"note: {note}" for note in self.notes)])

    def _repr_html_(self) -> str:
        return _html.report(self._fields, self.notes)


class Table(list[Any]):
    """A JSON list of reports, which displays as one table."""

    def __init__(self, rows: Iterable[Any], text: str) -> None:
        super().__init__(rows)
        self._text = text

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return _html.rows([row._fields if isinstance(row, Report) else row for row in self])
