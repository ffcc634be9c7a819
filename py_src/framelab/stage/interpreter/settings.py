"""Restores the interpreter's settings that are in no module's namespace."""

import gc
import locale
import logging
import os
import random
import signal
import sys
from typing import Any

from framelab.stage.platform import cpython

# More than the queued calls of a large frame, which reference counting frees.
GC_ALLOCATION_THRESHOLD = 100_000
# The defaults of the `csv` module.
CSV_DIALECTS = {"excel": "excel", "excel-tab": "excel_tab", "unix": "unix_dialect"}
CSV_FIELD_SIZE_LIMIT = 131_072


class SettingsSnapshot:
    def __init__(self) -> None:
        self._recursion_limit = sys.getrecursionlimit()
        self._digits_limit = sys.get_int_max_str_digits()
        self._gc_threshold = (GC_ALLOCATION_THRESHOLD, *gc.get_threshold()[1:])
        self._environment = dict(os.environ)
        self._switch_interval = sys.getswitchinterval()
        self._locale = locale.setlocale(locale.LC_ALL)
        self._umask = os.umask(0)
        os.umask(self._umask)
        self._signal_handlers = {
            number: signal.getsignal(number) for number in signal.valid_signals()
        }

    def restore(self, seed: int | None) -> None:
        sys.setrecursionlimit(self._recursion_limit)
        sys.set_int_max_str_digits(self._digits_limit)
        sys.settrace(None)
        sys.setprofile(None)
        gc.set_threshold(*self._gc_threshold)
        gc.set_debug(0)
        gc.enable()
        sys.setswitchinterval(self._switch_interval)
        locale.setlocale(locale.LC_ALL, self._locale)
        os.umask(self._umask)
        for number, handler in self._signal_handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, signal.SIG_DFL if handler is None else handler)
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        for logger in cpython.get_loggers():
            logger.handlers.clear()
            logger.setLevel(logging.WARNING if logger is logging.root else logging.NOTSET)
        if "decimal" in sys.modules:
            _reset_decimal(sys.modules["decimal"])
        if "csv" in sys.modules:
            _reset_csv(sys.modules["csv"])
        if "socket" in sys.modules:
            sys.modules["socket"].setdefaulttimeout(None)
        seed_generators(seed)


def seed_generators(seed: int | None) -> None:
    random.seed(seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(seed)


def _reset_decimal(decimal: Any) -> None:
    """New contexts copy `DefaultContext`, which a program can change too."""
    default = decimal.DefaultContext
    default.prec, default.rounding = 28, decimal.ROUND_HALF_EVEN
    default.Emin, default.Emax, default.capitals, default.clamp = -999_999, 999_999, 1, 0
    trapped = (decimal.DivisionByZero, decimal.Overflow, decimal.InvalidOperation)
    default.traps = {condition: condition in trapped for condition in default.traps}
    decimal.setcontext(decimal.Context())


def _reset_csv(csv: Any) -> None:
    csv.field_size_limit(CSV_FIELD_SIZE_LIMIT)
    for name in csv.list_dialects():
        csv.unregister_dialect(name)
    for name, class_name in CSV_DIALECTS.items():
        csv.register_dialect(name, getattr(csv, class_name))
