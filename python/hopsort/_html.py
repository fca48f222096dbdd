"""Reports as tables for notebooks. Every value passes through `_cell`, which escapes it."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

_MOST_ROWS = 100
_MOST_ITEMS = 20
# The classes keep MathJax from reading a name with dollar signs as a formula.
_FRAME = '<div class="hopsort tex2jax_ignore mathjax_ignore">{}</div>'


def _text(value: Any) -> str:
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.5g}"
        case dict():
            return ", ".join(f"{name} {_text(item)}" for name, item in value.items())
        case list() if len(value) > _MOST_ITEMS:
            return f"{value[:_MOST_ITEMS]} and {len(value) - _MOST_ITEMS:,} more"
    return str(value)


def _cell(value: Any, tag: str = "td") -> str:
    side = "right" if isinstance(value, int | float) else "left"
    return f'<{tag} style="text-align:{side}">{escape(_text(value))}</{tag}>'


def _table(lines: Iterable[Iterable[str]]) -> str:
    return "<table>" + "".join(f"<tr>{''.join(cells)}</tr>" for cells in lines) + "</table>"


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _records(records: Sequence[Mapping[str, Any]]) -> str:
    shown = records[:_MOST_ROWS]
    columns = dict.fromkeys(name for record in shown for name in record if not _is_table(record[name]))
    body = ([_cell(record.get(name)) for name in columns] for record in shown)
    rest = f"<p>and {len(records) - len(shown):,} more</p>" if len(shown) < len(records) else ""
    return _table([[_cell(name, "th") for name in columns], *body]) + rest


def rows(records: Sequence[Mapping[str, Any]]) -> str:
    return _FRAME.format(_records(records))


def report(fields: Mapping[str, Any], notes: Sequence[str]) -> str:
    plain = [(name, value) for name, value in fields.items() if not _is_table(value)]
    plain += [("note", note) for note in notes]
    folded = "".join(
        f"<details><summary>{escape(name)} ({len(value):,})</summary>{_records(value)}</details>"
        for name, value in fields.items()
        if _is_table(value)
    )
    return _FRAME.format(_table([_cell(name, "th"), _cell(value)] for name, value in plain) + folded)
