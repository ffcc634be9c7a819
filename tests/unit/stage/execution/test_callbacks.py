from dataclasses import dataclass
from functools import partial

import pytest

from framelab.stage.execution.arity import call_with_accepted_arguments
from framelab.stage.execution.callbacks import CallbackRegistry


@dataclass
class Ball:
    def take_nothing(self):
        return ()

    def __call__(self, first):
        return (first,)


@pytest.mark.parametrize(
    ("callback", "expected"),
    [
        (lambda: (), ()),
        (lambda first: (first,), (1,)),
        (lambda first, second=0, third=9: (first, second, third), (1, 2, 9)),
        (lambda *arguments: arguments, (1, 2)),
        (lambda *, only=7: (only,), (7,)),
        (Ball().take_nothing, ()),
        (Ball(), (1,)),
        (partial(lambda bound, first: (bound, first), 0), (0, 1)),
    ],
)
def test_a_callback_gets_only_the_arguments_that_it_takes(callback, expected):
    assert call_with_accepted_arguments(callback, 1, 2) == expected


def test_a_bound_method_keeps_its_id_though_its_object_cannot_be_hashed():
    callbacks, ball = CallbackRegistry(), Ball()
    assert callbacks.register(ball.take_nothing) == callbacks.register(ball.take_nothing)
    assert callbacks.register(ball) == callbacks.register(ball)
    assert callbacks.register(ball.take_nothing) != callbacks.register(Ball().take_nothing)


def test_a_released_callback_is_removed():
    callbacks = CallbackRegistry()
    callback_id = callbacks.register(print)
    callbacks.release(callback_id)
    assert (callbacks.get_callback(callback_id), len(callbacks)) == (None, 0)
