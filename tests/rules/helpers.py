from contextlib import contextmanager

import pytest

from rules import Refusal
from rules.dice import ScriptedDice


def faces(*values):
    return ScriptedDice(values)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code
