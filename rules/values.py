from typing import Any, TypeVar

Value = TypeVar("Value")


def changed(value: Value, /, **fields: Any) -> Value:
    """As `dataclasses.replace`, and ten times as quick, which a forecast's many turns need.

    It runs no `__post_init__`, and the copy keeps whatever the original has cached.
    """
    copy = object.__new__(type(value))
    object.__setattr__(copy, "__dict__", value.__dict__ | fields)
    return copy
