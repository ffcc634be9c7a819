"""Chromium emulates iOS here. This tests which modules are instantiated, not WebKit's crash."""

import json
from string import Template

GC_EXPORTS = ["JsvError_Check", "trampoline_call"]
STAGE_SCRIPT = Template("""
for (const [name, value] of Object.entries($navigator)) {
  Object.defineProperty(navigator, name, { value });
}
if (!$has_jspi) { delete WebAssembly.Suspending; delete WebAssembly.promising; }
window.exportNames = [];
function recordExports(module) {
  exportNames.push(...WebAssembly.Module.exports(module).map((it) => it.name));
  return module;
}
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(target, args) { recordExports(args[0]); return new target(...args); },
});
const { compile } = WebAssembly;
WebAssembly.compile = (bytes) => compile(bytes).then(recordExports);
""")
PAGE_SCRIPT = Template("""
const srcdoc = Object.getOwnPropertyDescriptor(HTMLIFrameElement.prototype, "srcdoc");
Object.defineProperty(HTMLIFrameElement.prototype, "srcdoc", {
  set(html) { srcdoc.set.call(this, html.replace("<script", () => $script + "<script")); },
});
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (message, ...rest) {
  if (message?.type === "snapshot") window.usedSnapshot = Boolean(message.content);
  post.call(this, message, ...rest);
};
""")
PROGRAM = """
import js, json
try:
    js.JSON.parse("{")
except Exception as error:
    print(type(error).__name__, json.dumps(sorted({2, 1})), "done")
"""
HAS_CACHED_SNAPSHOT = "return 'framelab-cached:python-memory.bin' in localStorage"


def boot_as_device(lab, url, navigator, has_jspi=False):
    """Runs PROGRAM in a new stage, and returns the exports of the GC modules that it loaded."""
    stage_script = STAGE_SCRIPT.substitute(navigator=json.dumps(navigator), has_jspi=int(has_jspi))
    page_script = PAGE_SCRIPT.substitute(script=json.dumps(f"<script>{{{stage_script}}}</script>"))
    source = {"source": f"if (window === top) {{ {page_script} }}"}
    handle = lab.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", source)
    try:
        lab.open(url).wait_for_log("JsException [1, 2] done")
    finally:
        lab.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", handle)
    with lab.switch_to_stage():
        export_names = lab.run_script("return exportNames")
    return [name for name in GC_EXPORTS if name in export_names]


def test_only_ios_without_jspi_avoids_wasm_gc(lab, write_labs, serve_labs):
    url = serve_labs(write_labs({"a.md": f"# A\n```python starter{PROGRAM}```"})) + "a/"
    ipad = {"platform": "MacIntel", "maxTouchPoints": 5}
    assert boot_as_device(lab, url, ipad) == []
    assert lab.run_script("return usedSnapshot") is False
    lab.wait_until(lambda: lab.run_script(HAS_CACHED_SNAPSHOT))
    assert boot_as_device(lab, url, {"userAgent": "Mozilla/5.0 (iPhone)"}) == []
    assert lab.run_script("return usedSnapshot") is True
    assert boot_as_device(lab, url, ipad | {"maxTouchPoints": 0}) == GC_EXPORTS
    assert boot_as_device(lab, url, ipad, has_jspi=True) == GC_EXPORTS
