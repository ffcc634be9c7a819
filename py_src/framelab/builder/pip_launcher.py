"""Runs pip with another platform's environment markers: `python -P THIS_FILE JSON ARGUMENT...`

pip's --platform selects wheel tags only, and it has no option for markers. The caller verifies
the result with `select_wheels`, so a pip that ignores this override cannot produce a wrong site.
"""

import json
import runpy
import sys

from pip._vendor.packaging import markers

if __name__ == "__main__":
    environment = json.loads(sys.argv.pop(1))
    markers.default_environment = environment.copy
    runpy.run_module("pip", run_name="__main__", alter_sys=True)
