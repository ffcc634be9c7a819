"""Python imports this as it starts in the browser, before Pyodide imports its 150 modules."""

import gc
import zipimport
from functools import lru_cache

# Start-up creates little garbage. Each run enables the collector again.
gc.disable()
# zipimport reads and unmarshals each module twice: for its file name, and to execute it.
vars(zipimport)["_get_module_code"] = lru_cache(1)(vars(zipimport)["_get_module_code"])
