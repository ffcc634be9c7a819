"""The standard streams are files, and the console writes to the output."""


def test_every_write_to_a_standard_stream_reaches_the_output_in_order(harness):
    harness.get_result("""
        import contextlib, io, os, sys
        os.write(1, b"descriptor \\xe2\\x82")
        sys.stdout.buffer.write(b"\\xac\\n")
        with open(sys.stderr.fileno(), "w", closefd=False) as file:
            print("reopened", file=file)
        with contextlib.redirect_stdout(io.StringIO()):
            print("captured")
            print("original", file=sys.__stdout__)
            js.console.log("console")
        print(sys.stdout.name, sys.stdout.mode, sys.stdin.fileno())
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
        print("RESULT buffered")
    """)
    expected = [
        "descriptor €",
        "reopened",
        "original",
        "console",
        "<stdout> w 0",
        "RESULT buffered",
    ]
    assert [line for line in harness.lab.log.splitlines() if line] == expected


def test_input_reads_a_replaced_stdin_to_its_end(harness):
    harness.get_result("""
        import io, sys
        sys.stdin = io.StringIO("3\\n4")
        total = int(input("a? ")) + int(input())
        try:
            input()
        except EOFError:
            print("RESULT", total)
    """)
    assert harness.lab.log.strip() == "a? RESULT 7"


def test_stdin_prompts_for_each_line_that_is_read(harness):
    harness.start_program("""
        import sys
        first = sys.stdin.read(1), sys.stdin.readline()
        print("second")
        print("RESULT", first, repr(sys.stdin.read()))
    """)
    harness.lab.submit_input("été")
    harness.wait_for_output("second")
    harness.lab.submit_input("two")
    assert harness.get_result() == r"('é', 'té\n') 'two\n'"


def test_console_methods_accept_javascript_and_python_values(harness):
    harness.get_result("""
        js.console.group("scores")
        js.console.table(js.JSON.parse('[{"name": "Bo", "points": 10}]'))
        js.console.groupEnd()
        js.console.assert_(False, "%d lives", 0)
        js.console.trace("here")
        print("RESULT")
    """)
    lines = [line for line in harness.lab.log.splitlines() if line]
    assert lines[:3] == ["scores", "  (index)  name  points", "  0        Bo    10"]
    assert lines[3:6] == [
        "Assertion failed: 0 lives",
        "here",
        '  File "main.py", line 6, in <module>',
    ]


def test_library_source_is_downloaded_only_when_a_program_reads_it(harness):
    lab = harness.lab
    count_requests = """return performance.getEntriesByType("resource")
        .filter((entry) => entry.name.includes("python_stdlib")).length"""
    assert "ZeroDivisionError" in lab.run_to_end("import statistics\n1 / 0")
    assert lab.run_script(count_requests) == 0
    output = lab.run_to_end("""
        import inspect, json, statistics
        for value in (json.JSONDecoder, statistics.median):
            print(inspect.getsource(value).partition("(")[0])
        print("def dumps" in inspect.getsource(json))
    """)
    assert output.splitlines() == ["class JSONDecoder", "def median", "True"]
    assert lab.run_script(count_requests) == 1
