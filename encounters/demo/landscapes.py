"""The demos' pictures, which are drawn here so that the package needs none."""

import io
from collections.abc import Sequence
from math import sin

from PIL import Image, ImageDraw, ImageOps

WIDTH, HEIGHT = 1600, 900
Point = tuple[float, float]


class Landscape:
    """A night sky with a moon, on which the rest is drawn from far to near."""

    def __init__(self, zenith: str, horizon: str, moon: Point) -> None:
        sky = Image.linear_gradient("L").resize((WIDTH, HEIGHT))
        self.image = ImageOps.colorize(sky, zenith, horizon, whitepoint=150)
        self.draw = ImageDraw.Draw(self.image, "RGBA")
        for star in range(90):
            self.draw.circle((star**3 * 37 % WIDTH, star**2 * 53 % 420), 1 + star % 2, "#ffffff88")
        self.light(moon, 46, "#f4f1dc")

    def light(self, centre: Point, radius: int, colour: str) -> None:
        for halo in range(radius * 4, radius, -max(radius // 6, 1)):
            self.draw.circle(centre, halo, f"{colour}06")
        self.draw.circle(centre, radius, colour)

    def ridge(self, level: int, height: int, colour: str) -> None:
        waves = [
            (x, level - height * (sin(x / 190 + level) + sin(x / 71 + height) / 3))
            for x in range(0, WIDTH + 10, 10)
        ]
        self.shape([*waves, (WIDTH, HEIGHT), (0, HEIGHT)], colour)

    def shape(self, corners: Sequence[Point], colour: str) -> None:
        self.draw.polygon(corners, colour)

    def box(self, left: float, top: float, width: float, height: float, colour: str) -> None:
        self.draw.rectangle((left, top, left + width, top + height), colour)

    def file(self) -> io.BytesIO:
        self.image.save(file := io.BytesIO(), "JPEG", quality=92)
        file.seek(0)
        return file
