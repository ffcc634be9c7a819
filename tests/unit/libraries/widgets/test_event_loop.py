"""When callbacks run, and how much of the stage's time `update` and `after` take."""

import traceback

import pytest


def test_callbacks_run_after_a_script_without_mainloop(tk, hooks):
    times = []
    root = tk.Tk()
    root.after(30, lambda: times.append(hooks.get_time_ms()))
    hooks.advance_clock(100)
    assert times == [30]
    assert root.winfo_viewable()
    assert hooks.scheduler.is_idle


def test_callbacks_wait_while_the_program_sleeps(tk, hooks):
    times = []
    tk.Tk().after(10, lambda: times.append(hooks.get_time_ms()))
    hooks.sleep(50)
    assert times == []
    hooks.advance_clock(5)
    assert times == [51]


def test_sleeping_callback_is_not_reentered(tk, hooks):
    root, log = tk.Tk(), []

    def run_slow_callback():
        root.after(1, log.append, "next")
        hooks.sleep(20)
        log.append("slow")

    root.after(0, run_slow_callback)
    hooks.advance_clock(50)
    assert log == ["slow", "next"]


def test_update_takes_a_millisecond_unless_the_program_waits(tk, hooks):
    root = tk.Tk()
    for _ in range(100):
        root.update()
    assert hooks.get_time_ms() == 100
    for _ in range(100):
        root.after(10)
        root.update()
    assert hooks.get_time_ms() == 1100


@pytest.mark.parametrize("delay", [0, "idle"])
@pytest.mark.parametrize("has_mainloop", [True, False])
def test_chain_of_immediate_callbacks_lets_the_clock_advance(tk, hooks, delay, has_mainloop):
    root, times = tk.Tk(), []

    def repeat():
        times.append(hooks.get_time_ms())
        root.after(delay, repeat)

    repeat()
    root.after(40, root.destroy)
    if has_mainloop:
        root.mainloop()
    hooks.advance_clock(50)
    assert 35 <= len(times) <= 45
    assert times[-1] <= 40
    assert hooks.scheduler.is_idle


def test_quit_ends_only_the_innermost_mainloop(tk, hooks):
    root, times = tk.Tk(), []
    root.after(10, lambda: (root.mainloop(), times.append(hooks.get_time_ms())))
    root.after(20, root.quit)
    root.after(30, root.quit)
    root.mainloop()
    assert (times, hooks.get_time_ms()) == ([20], 30)


def test_exception_is_reported_and_the_loop_continues(tk, hooks):
    root = tk.Tk()
    root.after(1, lambda: 1 / 0)
    root.after(2, root.quit)
    root.mainloop()
    assert [type(error) for error in hooks.errors] == [ZeroDivisionError]


def test_handler_with_wrong_parameters_is_reported_at_its_definition(tk, hooks):
    def on_click():
        pass

    root = tk.Tk()
    root.bind("<1>", on_click)
    root.event_generate("<1>")
    [(frame, line)] = traceback.walk_tb(hooks.errors[0].__traceback__)
    assert (frame.f_code.co_filename, line) == (__file__, on_click.__code__.co_firstlineno)


def test_progressbar_timer_ends_with_the_widget(tk, hooks):
    from framelab.libraries.tkinter import ttk

    bar = ttk.Progressbar()
    bar.start(10)
    hooks.advance_clock(35)
    assert bar["value"] == 4
    bar.destroy()
    hooks.advance_clock(1)
    assert hooks.scheduler.is_idle
