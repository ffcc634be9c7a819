import re
import sys

import pytest

from framelab.stage.checks import runner
from translation_audit import TranslationAudit


@pytest.fixture(autouse=True)
def _require_translatable_verdicts(monkeypatch):
    """Every word of a verdict comes from a catalog, or from the check's author."""
    audit = TranslationAudit(monkeypatch)
    compile_check, create_verdict = runner.compile_check, runner.Verdict
    author_words = set()

    def record_source(source, filename):
        author_words.update(re.findall(r"[A-Za-z]+", source))
        return compile_check(source, filename)

    def create_audited_verdict(code, message="", *parameters):
        # A fake driver supplies its own message.
        if not isinstance(sys.exception(), runner.ProgramFailed):
            assert audit.find_untranslated_words(message) - author_words == set(), message
        return create_verdict(code, message, *parameters)

    monkeypatch.setattr(runner, "compile_check", record_source)
    monkeypatch.setattr(runner, "Verdict", create_audited_verdict)
