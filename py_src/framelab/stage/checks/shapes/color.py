"""A color that compares equal to any CSS notation of the same value."""

import colorsys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

# The canvas stores channels premultiplied by alpha and rounded, so a value read back is inexact.
_TOLERANCE = 2


@dataclass(frozen=True)
class Color:
    """`red`, `green` and `blue` range from 0 to 255, and `alpha` from 0 to 1."""

    red: int
    green: int
    blue: int
    alpha: float
    parse: Callable[[str], Color] = field(repr=False, compare=False)

    @classmethod
    def from_mean(cls, colors: Sequence[Sequence[int]], parse: Callable[[str], Color]) -> Color:
        """Return the mean of `colors`, each of which is four RGBA bytes."""
        red, green, blue, alpha = (sum(each) / len(colors) for each in zip(*colors, strict=True))
        return cls(round(red), round(green), round(blue), alpha / 255, parse)

    @property
    def hue(self) -> float:
        """In degrees, as in `hsl()`."""
        return 360 * colorsys.rgb_to_hsv(self.red, self.green, self.blue)[0]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            other = self.parse(other)
        if not isinstance(other, Color):
            return NotImplemented
        pairs = zip(self._premultiply_channels(), other._premultiply_channels(), strict=True)
        return all(
            abs(own_channel - other_channel) <= _TOLERANCE for own_channel, other_channel in pairs
        )

    def __str__(self) -> str:
        if self.alpha == 0:
            return "transparent"
        opacity = "" if self.alpha == 1 else f" / {self.alpha:.2g}"
        return f"rgb({self.red} {self.green} {self.blue}{opacity})"

    def _premultiply_channels(self) -> list[float]:
        return [self.alpha * channel for channel in (self.red, self.green, self.blue, 255)]
