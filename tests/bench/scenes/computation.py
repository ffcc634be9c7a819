"""loops, calls and containers, with no drawing"""


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def escape_time(x, y):
    a = b = 0.0
    for count in range(30):
        a, b = a * a - b * b + x, 2 * a * b + y
        if a * a + b * b > 4:
            return count
    return 30


def draw():
    tally = {}
    for row in range(100):
        for column in range(100):
            count = escape_time(column / 40 - 2, row / 40 - 1.25)
            tally[count] = tally.get(count, 0) + 1
    return fibonacci(23) + len(sorted(tally))
