"""Dice sources and dice expressions.

>>> from rules.dice import ScriptedDice, roll
>>> result = roll("4к6kh3 + 2 strength", ScriptedDice([5, 1, 6, 3]))
>>> result.total, result.comment
(16, 'strength')
>>> print(result)
4d6kh3 [5, (1), 6, 3] + 2 = 16
"""

from rules.dice.expression import DiceTerm, Expression, ExpressionRefusal
from rules.dice.parser import parse
from rules.dice.rolling import Die, ExpressionRoll, Throw, roll
from rules.dice.sources import DiceSource, PhysicalDice, RandomDice, ScriptedDice

__all__ = [
    "DiceSource",
    "DiceTerm",
    "Die",
    "Expression",
    "ExpressionRefusal",
    "ExpressionRoll",
    "PhysicalDice",
    "RandomDice",
    "ScriptedDice",
    "Throw",
    "parse",
    "roll",
]
