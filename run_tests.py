"""Set up and run the tests: python run_tests.py [pytest's arguments]"""

import os
import sys

from serve import ROOT, launch_module

if __name__ == "__main__":
    os.chdir(ROOT)
    # The whole suite runs in two processes, each with one browser.
    launch_module("pytest", *(sys.argv[1:] or ["--numprocesses=2"]), extra="dev")
