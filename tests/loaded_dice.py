"""Runs `shirma` with dice that show the faces written in TEST_FACES, while any are left."""

import os
from pathlib import Path

from dedrel_site.cli import main
from rules.dice import RandomDice

fair_roll = RandomDice.roll


def loaded_roll(dice, sides):
    script = Path(os.environ["TEST_FACES"])
    faces = script.read_text().split() if script.exists() else []
    if not faces:
        return fair_roll(dice, sides)
    script.write_text(" ".join(faces[1:]))
    return int(faces[0])


if __name__ == "__main__":
    RandomDice.roll = loaded_roll
    main()
