"""Which words after an expression may have been meant as part of it.

Taking those for a comment would give a total that looks right and is not.
"""

import re

_SIGN = r"[-−–—‐‑‒－+＋*×·⋅∗✕＊/÷∕⁄／^]"
# Other dice rollers' options, such as "p" for penetrating dice and "ro" for one reroll.
_OPTION = r"[a-z]|[kd][hl]|[ir]e|ir|r[ro]|xo|s[adf]|c[sf]|df|m[st]|ul"
# Words that change a roll wherever they stand.
_CHANGES_IT = r"""
    adv(?:antage)? | dis(?:adv(?:antage)?)? | plus | minus | times | multipl\w+ | divided?
  | explod\w+ | re-?roll\w* | halved? | half | doubled?
  | преимуществ\w* | помех\w+ | плюс | минус | умнож\w+ | (?:раз|по)?делить | пополам | вдвое
  | переброс\w* | twice | дважды
  | (?:keep|drop|take) \s+ (?:the\s+)? (?:high|low|best|worst)\w*
  | (?:без|кроме|бер\w+|взять|остав\w+|отбро\w+|убра\w+) \s+
    (?:лучш|худш|старш|младш|меньш|больш)\w+
"""
# Words that do so when they are the whole comment.
_ALONE = r"best | worst | highest | lowest | лучш\w+ | худш\w+ | (?:со\s+)?взрыв\w*"
# Words that do so when a number follows.
_TAKES_A_NUMBER = r"""
    [xх] | add | sub(?:tract)? | less | over | bonus | penalty | mod(?:ifier)? | rank
  | keep | drop | best | worst | highest | lowest | min | max
  | str | dex | con | int | wis | cha
  | бонус | штраф | мод\w* | ранг | прибав\w+ | добав\w+ | отн[яи]\w+ | выч\w+ | остав\w+
  | лучш\w+ | худш\w+ | мин | макс
"""
_NOTATION = re.compile(
    rf"""
      ^(?:[dкдk]\s*[0-9%(]+ | \(\s*[-−]?[0-9]+)
    | ^[^\s0-9]*[0-9]\S*
    | ^(?:(?!a\s|i\s)(?:{_OPTION}))(?![^\s<>=!])(?:\s*[0-9]+)?
    | ^(?:and|и)\s+[0-9]+$
    | \b(?:[0-9]*[dкд](?:[0-9]+\b|%) | [0-9]+\s*[dкд]\s*[0-9]+ | [a-z]{{1,2}}[<>=]*[0-9]+\b)
    | ^(?:{_ALONE})\s*$
    | \b(?:{_CHANGES_IT})\b(?!-\w)
    | \b(?:{_TAKES_A_NUMBER})\s*{_SIGN}?\s*[0-9(]+
    | (?:[+＋*×÷] | (?<![^\W\d]){_SIGN}) \s*[0-9]+
    """,
    re.IGNORECASE | re.VERBOSE,
)


def notation_in(comment: str) -> re.Match[str] | None:
    return _NOTATION.search(comment)
