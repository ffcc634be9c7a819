"""No-op stubs for what the scenes import from `js`, so that only a scene's Python is timed."""


class Idle:
    def __init__(self):
        self.width = self.height = 600
        self.data = [0] * 40_000

    def __getattr__(self, name):
        setattr(Idle, name, lambda self, *_: self)
        return getattr(self, name)


document = Image = Path2D = Idle()
