"""Runs programs on CPython with fakes that raise the same messages as Pyodide's objects."""

import sys
from types import ModuleType

import pytest

from framelab.stage.diagnostics import ProgramContext, explain, explain_error
from framelab.stage.platform.proxies import JsObjectWrapper
from translation_audit import TranslationAudit


class JsProxy:
    def __getattr__(self, name):
        raise AttributeError(name, name=name, obj=self)


class JsNull:
    pass


class JsException(Exception):
    __module__ = "pyodide.ffi"


class CanvasRenderingContext2D(JsObjectWrapper):
    fillStyle = "#000000"

    def fillRect(self, *values):
        if len(values) < 4:
            raise JsException(
                "TypeError: Failed to execute 'fillRect' on 'CanvasRenderingContext2D': "
                f"4 arguments required, but only {len(values)} present."
            )

    def arc(self, x, y, radius, start, end):
        if radius < 0:
            raise JsException(f"IndexSizeError: The radius provided ({radius}) is negative.")

    def drawImage(self, image, x, y):
        pass

    def fill(self):
        pass


class HTMLCanvasElement(JsObjectWrapper):
    def getContext(self, context_type):
        return CanvasRenderingContext2D() if context_type == "2d" else JsNull()


class Document(JsProxy):
    def getElementById(self, name):
        return {"canvas": HTMLCanvasElement(), "score": JsProxy()}.get(name, JsNull())

    def addEventListener(self, name, listener):
        pass


def construct_path_2d():
    raise JsException("TypeError: Failed to construct 'Path2D': Please use the 'new' operator")


@pytest.fixture
def create_program(monkeypatch, tmp_path):
    """A factory for the `ProgramContext` of a program that has not run yet."""
    js = ModuleType("js")
    js_globals = {
        "document": Document(),
        "window": JsProxy(),
        "Path2D": construct_path_2d,
        "requestAnimationFrame": lambda callback: None,
        "setTimeout": lambda callback, delay: None,
    }
    vars(js).update(js_globals)
    monkeypatch.setitem(sys.modules, "js", js)
    monkeypatch.setitem(sys.modules, "pyodide", ModuleType("pyodide"))
    monkeypatch.chdir(tmp_path)

    def create_context(source):
        namespace = {"__name__": "__main__", "ctx": CanvasRenderingContext2D()}
        return ProgramContext(source, namespace, ["canvas", "score"], [*js_globals, "name"])

    return create_context


@pytest.fixture
def run_program(create_program):
    def run_source(source):
        program = create_program(source)
        exec(compile(source, "main.py", "exec"), program.namespace)
        return program

    return run_source


@pytest.fixture
def explain_failure(create_program):
    def explain_source(source):
        program = create_program(source)
        with pytest.raises(Exception) as caught:
            exec(compile(source, "main.py", "exec"), program.namespace)
        return explain_error(caught.value, program)

    return explain_source


@pytest.fixture(autouse=True)
def _require_translatable_problems(monkeypatch):
    """Every word of a hint and of advice comes from a catalog."""
    audit = TranslationAudit(monkeypatch)
    create_hint, find_advice = ProgramContext.create_hint, explain.find_advice
    texts = []

    def record_hint(*arguments, **parameters):
        hint = create_hint(*arguments, **parameters)
        texts.extend((hint.message, hint.advice))
        return hint

    def record_advice(context):
        texts.append(find_advice(context))
        return texts[-1]

    monkeypatch.setattr(ProgramContext, "create_hint", record_hint)
    monkeypatch.setattr(explain, "find_advice", record_advice)
    yield
    assert [text for text in texts if audit.find_untranslated_words(text)] == []
