"""The geometry managers: `pack`, `grid` and `place`."""
