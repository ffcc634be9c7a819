from framelab.toolchain import run_npm_script


def test_the_typescript_unit_tests_pass():
    """Runs Vitest on site/tests. If it fails, `run_npm_script` raises with its output."""
    run_npm_script("test")
