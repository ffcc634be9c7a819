"""Links, work files and browser storage, as the tests write and read them."""

import base64
import json
import zlib

KEY_PREFIX = "framelab.v1 / "
FILL_LOCAL_STORAGE = """
for (let size = 2 ** 22, key = 0; size >= 1; ) {
  try { localStorage[`other${key++}`] = "x".repeat(size); } catch { size >>= 1; }
}
"""
OPEN_DATABASE = """
const request = indexedDB.open("framelab");
request.onupgradeneeded = () => request.result.createObjectStore("history");
const opened = new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
"""
WRITE_STORAGE = """
const [items, history] = arguments;
Object.assign(localStorage, items);
return opened.then((database) => new Promise((resolve) => {
  const transaction = database.transaction("history", "readwrite");
  for (const key in history) transaction.objectStore("history").put(history[key], key);
  transaction.oncomplete = () => resolve(database.close());
}));
"""
READ_DATABASE = """
return opened.then((database) => new Promise((resolve) => {
  const query = database.transaction("history").objectStore("history").get(arguments[0]);
  query.onsuccess = () => { database.close(); resolve(query.result ?? []); };
}));
"""


def encode_payload(text):
    return "1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def create_work_file(steps, **fields):
    """The JSON of a work file whose lab `squares` has `steps`."""
    header = {"format": "framelab-work", "version": 1, "student": "Student A"}
    return json.dumps({**header, **fields, "labs": {"squares": {"steps": steps}}})


def write_storage(page, items, history=None):
    """Writes `items` to localStorage and `history` to IndexedDB, both by full key."""
    page.run_script(OPEN_DATABASE + WRITE_STORAGE, items, history or {})


def read_record(page, key):
    return json.loads(
        page.run_script("return localStorage[arguments[0]] ?? 'null'", KEY_PREFIX + key)
    )


def read_database_value(page, key):
    """The value of `key` in IndexedDB, or an empty list."""
    return page.run_script(OPEN_DATABASE + READ_DATABASE, KEY_PREFIX + key)


def read_history_code(page, step_id):
    return [version["code"] for version in read_database_value(page, f"squares/{step_id}")]
