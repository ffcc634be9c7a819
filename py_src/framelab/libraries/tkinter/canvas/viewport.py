"""The scroll position of a canvas along one axis."""

import math


class ScrollAxis:
    def __init__(self) -> None:
        # The canvas coordinate of the widget's first pixel, which may be under its border.
        self.origin = 0
        # The widget's size, and that of its border and highlight on each side.
        self.size = 1
        self.inset = 0
        self.region = (0, 0)
        self.is_confined = False
        self.increment = 0
        self._scan_start = (0, 0)

    @property
    def _view_size(self) -> int:
        return self.size - 2 * self.inset

    def get_fractions(self) -> tuple[float, float]:
        start, end = self.region
        if end <= start:
            return 0.0, 1.0
        offset = self.origin + self.inset - start
        first = max(offset / (end - start), 0.0)
        return first, max(min((offset + self._view_size) / (end - start), 1.0), first)

    def set_origin(self, origin: int) -> None:
        """Rounds `origin` to the increment, then confines it to the region."""
        if self.increment > 0:
            distance = abs(origin) + self.increment // 2
            sign = -1 if origin < 0 else 1
            origin = sign * (
                distance - int(math.fmod(distance + sign * self.inset, self.increment))
            )
        if self.is_confined:
            before = origin + self.inset - self.region[0]
            after = self.region[1] - (origin + self.size - self.inset)
            if before * after < 0:
                shift = min(abs(before), abs(after))
                shift -= shift % max(self.increment, 1)
                origin += shift if before < 0 else -shift
        self.origin = origin

    def move_to(self, fraction: float) -> None:
        start, end = self.region
        self.set_origin(start - self.inset + int(fraction * (end - start) + 0.5))

    def scroll(self, count: int, unit: str) -> None:
        if unit == "units" and self.increment > 0:
            self.set_origin(self.origin + count * self.increment)
        else:
            fraction = 0.9 if unit == "pages" else 0.1
            self.set_origin(int(self.origin + count * fraction * self._view_size))

    def mark_scan(self, position: int) -> None:
        self._scan_start = (position, self.origin)

    def drag_scan(self, position: int, gain: int) -> None:
        start_position, start_origin = self._scan_start
        self.set_origin(start_origin - gain * (position - start_position))

    def to_canvas_coordinate(self, position: int, grid_spacing: float) -> float:
        coordinate = float(position + self.origin)
        if grid_spacing <= 0:
            return coordinate
        return math.copysign(int(abs(coordinate) / grid_spacing + 0.5) * grid_spacing, coordinate)
