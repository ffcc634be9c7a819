"""`display` shows images and HTML in the output, and none of it acts on the page."""

import pytest

PROGRAM = '''
import base64, os

class Svg:
    def _repr_svg_(self):
        return """<svg width="90" height="30" onload="top.wasRun = true">
        <rect width="90" height="30" fill="tomato"/></svg>"""

class Png:
    def _repr_png_(self):
        from js import document
        url = document.getElementById("canvas").toDataURL()
        return base64.b64decode(url.partition(",")[2])

class Html:
    def _repr_html_(self):
        return """<style>body { display: none }</style><script>wasRun = true</script>
        <table id="fl-output-title" class="log"><tr><th>Name<th>Speed<tr><td>Ship
        <td style="color: red; position: fixed; background-image: url(/requested)">120</table>
        <img src="/requested" alt="" onerror="wasRun = true"><a href="/requested">link</a>
        <form><input autofocus></form><meta http-equiv="refresh" content="0">"""

print("before")
display(Svg(), Png(), Html(), [1, 2])
print(os.environ["MPLBACKEND"])
'''
READ_OUTPUT = """
const log = document.querySelector("[role=log]");
const html = [...log.querySelectorAll("div.rich-output *")];
return {
  order: [...log.children].map((child) => child.localName),
  widths: [...log.querySelectorAll("img.rich-output")].map((image) => image.naturalWidth),
  tags: [...new Set(html.map((element) => element.localName))],
  attributes: html.flatMap((element) => [...element.attributes].map((a) => `${a.name}=${a.value}`)),
  wasRun: "wasRun" in window,
};
"""


@pytest.mark.firefox
def test_rich_output_is_shown_in_order_and_is_inert(playground):
    playground.run_code(PROGRAM)
    playground.wait_for_log("Speed")
    playground.wait_for_log("[1, 2]\nmodule://framelab_matplotlib")
    playground.wait_until(lambda: all(playground.run_script(READ_OUTPUT)["widths"]))
    assert playground.run_script(READ_OUTPUT) == {
        "order": ["samp", "img", "img", "div", "samp"],
        "widths": [90, 600],
        "tags": ["table", "tbody", "tr", "th", "td", "img"],
        "attributes": ["style=color: red;", "alt="],
        "wasRun": False,
    }
