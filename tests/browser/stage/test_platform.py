"""The platform layer's assumptions, on the real Pyodide and the real host object."""


def test_the_self_test_names_a_missing_private_member_and_a_missing_host_member(playground):
    log = playground.run_to_end("""
        import pyodide.webloop
        from framelab.stage.platform.browser import get_object_keys, host
        from framelab.stage.platform.self_test import PlatformMismatchError, verify_platform

        del pyodide.webloop.PyodideFuture.then
        try:
            verify_platform(host, lambda value: set(get_object_keys(value)) - {"flushQueue"})
        except PlatformMismatchError as error:
            print(*error.mismatches, sep="\\n")
    """)
    assert log.strip().splitlines() == [
        # The stage itself deletes this one, after the self-test at boot.
        "_queue.SimpleQueue is missing",
        "pyodide.webloop.PyodideFuture.then is missing",
        "host.flushQueue is missing",
    ]


def test_an_import_is_recognized_only_from_the_imported_module(playground):
    log = playground.run_to_end("""
        import sys
        from framelab.stage.interpreter.module_snapshot import is_importing_library

        results = []
        class Finder:
            def find_spec(name, *_):
                results.append(is_importing_library(sys._getframe(1)))
                results.append(is_importing_library(sys._getframe()))

        sys.meta_path.insert(0, Finder)
        try:
            import no_such_module
        except ImportError:
            print(results, is_importing_library(sys._getframe()))
        finally:
            sys.meta_path.remove(Finder)
    """)
    assert log.strip() == "[True, False] False"
