"""Random sequences of canvas calls have the same results as in plain JavaScript.

A step is [target, member, arguments, name for the result]. A member that ends in `=` is
assigned, and one that ends in `?` is read. `{"ref": name}` is an object created earlier.
"""

import json
import random

import pytest

SIZE = 48
CANVAS_COUNT = 3
STEP_COUNT = 160

PYTHON_RUNNER = """
import json, js
from pyodide.ffi import JsException, jsnull

def decode_value(encoded, objects):
    if isinstance(encoded, dict):
        return objects.get(encoded["ref"]) if "ref" in encoded else float(encoded["float"])
    return encoded

def summarize(result):
    if result is None or result is jsnull:
        return None
    if isinstance(result, str | bool):
        return result
    if isinstance(result, int | float):
        return js.String(result)
    return js.JSON.stringify(result.data or 0) if hasattr(result, "data") else (
        js.String(result) + js.String(getattr(result, "width", "")))

def run_steps(steps):
    time.sleep(0.001)  # A new time slice, so that the sequence is one task, as in JavaScript.
    objects, results = {"document": js.document}, []
    for target, member, arguments, name in steps:
        arguments = [decode_value(each, objects) for each in arguments]
        try:
            if target == "Path2D":
                result = js.Path2D.new(*arguments)
            elif (member, len(arguments)) in STATEMENTS:
                result = STATEMENTS[member, len(arguments)](objects[target], *arguments)
            elif member.endswith("="):
                result = setattr(objects[target], member[:-1], *arguments)
            elif member.endswith("?"):
                result = getattr(objects[target], member[:-1])
            else:
                result = getattr(objects[target], member)(*arguments)
            if name:
                objects[name] = result
            results.append(summarize(result))
        except JsException as error:
            results.append(error.name)
    return results

js.window.results = json.dumps([run_steps(steps) for steps in json.loads(js.window.sequences)])
print("played")
"""

JAVASCRIPT_RUNNER = """
const summarize = (result) => {
  if (result === undefined || result === null) return null;
  if (typeof result === "string" || typeof result === "boolean") return result;
  if (typeof result === "number") return String(result);
  return result.data ? JSON.stringify(result.data) : String(result) + (result.width ?? "");
};
return JSON.stringify(JSON.parse(arguments[0]).map((steps) => {
  const objects = { document };
  const decode = (encoded) =>
    encoded?.ref ? objects[encoded.ref]
    : encoded?.float ? Number(encoded.float) : (encoded ?? undefined);
  return steps.map(([target, member, encoded, name]) => {
    const args = encoded.map(decode);
    try {
      let result;
      if (target === "Path2D") result = new Path2D(...args);
      else if (member.endsWith("=")) objects[target][member.slice(0, -1)] = args[0];
      else if (member.endsWith("?")) result = objects[target][member.slice(0, -1)];
      else result = objects[target][member](...args);
      if (name) objects[name] = result;
      return summarize(result);
    } catch (error) {
      return error.name;
    }
  });
}));
"""

# n: position, a: angle, k: factor, u: from 0 to 1, r: radius.
# For the rest, see `generate_argument`.
PATH_CALLS = """moveTo:nn lineTo:nn lineTo:nn closePath: rect:nnnn roundRect:nnnnr roundRect:nnnnl
    arc:nnraa arc:nnraab arcTo:nnnnr ellipse:nnrraaa ellipse:nnrraaab quadraticCurveTo:nnnn
    bezierCurveTo:nnnnnn"""
PAINT_CALLS = """beginPath: beginPath: fill: fill:w fill:p fill:pw stroke: stroke:p fillRect:nnnn
    fillRect:nnnn strokeRect:nnnn clearRect:nnrr fillText:tnn fillText:tnnr strokeText:tnn
    drawImage:inn drawImage:innnn drawImage:innnnnnnn"""
TRANSFORMS = "translate:nn translate:rr rotate:a rotate:u scale:kk transform:kuukrr"
STYLES = """fillStyle=:c fillStyle=:c fillStyle=:g strokeStyle=:c strokeStyle=:g lineWidth=:r
    globalAlpha=:u lineCap=:e lineJoin=:e textAlign=:e textBaseline=:e miterLimit=:r
    lineDashOffset=:n imageSmoothingEnabled=:b"""
RARE_CALLS = """clip: clip:p clip:pw reset: save: restore: setTransform:kuukrr setTransform:
    resetTransform: setLineDash:l font=:f filter=:f letterSpacing=:f direction=:e shadowColor=:c
    wordSpacing=:f imageSmoothingQuality=:e
    shadowBlur=:r shadowOffsetX=:r shadowOffsetY=:r globalCompositeOperation=:e putImageData:dnn
    putImageData:dnnnnnn"""
READ_CALLS = """fillStyle?: strokeStyle?: lineWidth?: globalAlpha?: font?: lineCap?: textAlign?:
    getTransform: getLineDash: measureText:t isPointInPath:nn isPointInPath:pnn
    isPointInPath:nnw isPointInPath:pnnw isPointInStroke:nn isPointInStroke:pnn getImageData:nnrr"""
GRADIENT_FACTORIES = (
    """createLinearGradient:nnnn createRadialGradient:nnrnnr createConicGradient:ann"""
)
EDGE_VALUES = [None, True, "12", "x", "", -3, 0, 1e12, {"float": "NaN"}, {"float": "Infinity"}]
KEYWORDS = "round square bevel center right middle top multiply xor lighter rtl high nonsense"


class CallSequence:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.steps = []
        # Reads replay the queue, so some sequences have few: their batches are long.
        self.read_probability = self.random.choice([0, 0, 0.02, 0.15])
        self.edge_probability = self.random.choice([0, 0, 0.02, 0.1])
        for index in range(CANVAS_COUNT):
            self.add_step("document", "createElement", ["canvas"], f"canvas{index}")
            self.add_step(f"canvas{index}", "width=", [SIZE])
            self.add_step(f"canvas{index}", "height=", [SIZE])
            self.add_step(f"canvas{index}", "getContext", ["2d"], f"ctx{index}")
            self.add_step("Path2D", "", [], f"path{index}")
            self.add_step("ctx0", "createLinearGradient", [0, 0, SIZE, 9], f"gradient{index}")
            self.add_step("ctx0", "createPattern", [{"ref": "canvas0"}, "repeat"], "pattern")
        self.add_step("ctx0", "getImageData", [0, 0, 3, 3], "pixels")
        self.context = "ctx0"
        while len(self.steps) < STEP_COUNT:
            self.add_random_step(depth=0)
        for index in range(CANVAS_COUNT):
            for member in READ_CALLS.split()[:9]:
                self.add_call(f"ctx{index}", member)
            self.add_step(f"ctx{index}", "stroke", [])
            self.add_step(f"canvas{index}", "toDataURL", [])

    def add_step(self, target, member, arguments, name=None):
        self.steps.append([target, member, arguments, name])

    def pick_name(self, kind):
        return f"{kind}{self.random.randrange(CANVAS_COUNT)}"

    def add_call(self, target, choices, name=None):
        member, signature = self.random.choice(choices.split()).split(":")
        arguments = [self.generate_argument(letter) for letter in signature]
        if member[-1] not in "=?" and self.random.random() < self.edge_probability:
            arguments = self.random.choice([arguments[:-1], [*arguments, 5]])
        self.add_step(target, member, arguments, name)

    def generate_argument(self, letter):
        pick, uniform = self.random.choice, self.random.uniform
        if self.random.random() < self.edge_probability:
            return pick(EDGE_VALUES)
        return {
            "n": pick([uniform(-5, SIZE), self.random.randrange(SIZE)]),
            "a": uniform(-7, 7),
            "k": pick([uniform(0.6, 1.5)] * 20 + [0, -1]),
            "u": uniform(0, 1),
            "r": uniform(1, 12),
            "b": pick([True, False, 0, 1, 0.5]),
            "l": [uniform(1, 6) for _ in range(pick([0, 1, 2, 4]))],
            "w": pick(["evenodd", "nonzero"]),
            "t": pick(["Hi", "é😀", "a\0b", "a b", "", 42, 2.0, 1e21]),
            "e": pick(KEYWORDS.split()),
            "f": pick(["14px serif", "bold 9px monospace", "blur(1px)", "2px"]),
            "c": pick(
                [
                    f"hsl({uniform(0, 360)}, {uniform(0, 100):.1f}%, {uniform(9, 90):.2f}%)",
                    f"hsl({uniform(0, 360):.3f} 80% 55%)",
                    f"rgb({uniform(0, 255)}, 9, {uniform(0, 255):.1f})",
                    f"rgba(200, 30, 90, {uniform(0, 1)})",
                    f"#{self.random.getrandbits(24):06x}",
                    *("teal", "oklch(0.7 0.2 40)", "blu"),
                ]
            ),
            "p": {"ref": self.pick_name("path")},
            "g": {"ref": pick([self.pick_name("gradient"), "pattern"])},
            "i": {"ref": self.pick_name("canvas")},
            "d": {"ref": "pixels"},
        }[letter]

    def add_random_step(self, depth):
        sample = self.random.random()
        if self.random.random() < self.read_probability:
            self.add_call(self.context, READ_CALLS)
        elif sample < 0.14 and depth < 4:
            context = self.context
            self.add_step(context, "save", [])
            for _ in range(self.random.randrange(7)):
                self.add_random_step(depth + 1)
            self.add_step(context, "restore", [])
        elif sample < 0.86:
            groups = [PATH_CALLS, PAINT_CALLS, PAINT_CALLS, STYLES, *[TRANSFORMS] * min(depth, 1)]
            self.add_call(self.context, self.random.choice(groups))
        elif sample < 0.92:
            self.add_call(self.context, self.random.choice([RARE_CALLS, RARE_CALLS, TRANSFORMS]))
        else:
            self.add_non_drawing_step()

    def add_non_drawing_step(self):
        match self.random.randrange(12):
            case 0:
                self.context = self.pick_name("ctx")
            case 1:
                size = self.random.choice([SIZE, SIZE, 30, 0])
                self.add_step(self.pick_name("canvas"), "width=", [size])
            case 2:
                self.add_step(self.pick_name("canvas"), "width?", [])
            case 3:
                source = self.random.choice(
                    [[], ["M2 2 l30 9 v20 z"], [self.generate_argument("p")]]
                )
                self.add_step("Path2D", "", source, self.pick_name("path"))
            case 4:
                self.add_call(self.context, GRADIENT_FACTORIES, self.pick_name("gradient"))
            case 5 | 6:
                self.add_call(self.pick_name("gradient"), "addColorStop:uc")
            case 7:
                self.add_step(self.context, "getImageData", [4, 4, 20, 20], "pixels")
            case _:
                self.add_call(self.pick_name("path"), PATH_CALLS + " addPath:p")


def generate_statements(members):
    """Returns the source of `STATEMENTS`: one function per member, so that it can be inlined."""
    source = "STATEMENTS = {}\n"
    for member, signature in (entry.split(":") for entry in members.split()):
        names = ", ".join(f"a{index}" for index in range(len(signature)))
        use = f"{member} {names}" if member.endswith("=") else f"{member}({names})"
        source += f"def use(it, {names}): it.{use}\n"
        source += f"STATEMENTS[{member!r}, {len(signature)}] = use\n"
    return source


@pytest.mark.firefox
@pytest.mark.parametrize(
    "inlined_members",
    ["", " ".join([PATH_CALLS, PAINT_CALLS, TRANSFORMS, STYLES, RARE_CALLS])],
    ids=["methods", "inlined"],
)
def test_queued_calls_match_native_pixels_results_and_exceptions(playground, inlined_members):
    sequences = [CallSequence(seed).steps for seed in range(150)]
    encoded = json.dumps(sequences)
    wait_source = "import js, time\nprint('waiting')\nwhile not hasattr(js.window, 'sequences'):\n"
    playground.run_code(
        f"{wait_source}    time.sleep(0.05)\n{generate_statements(inlined_members)}{PYTHON_RUNNER}"
    )
    playground.wait_for_log("waiting")
    with playground.switch_to_stage():
        expected = json.loads(playground.run_script(JAVASCRIPT_RUNNER, encoded))
        playground.run_script("window.sequences = arguments[0]", encoded)
    playground.wait_for_status("finished")
    assert "played" in playground.log
    with playground.switch_to_stage():
        actual = json.loads(playground.run_script("return window.results"))

    differences = [
        (seed, index, step, str(actual_result)[:60], str(expected_result)[:60])
        for seed, results in enumerate(zip(sequences, actual, expected, strict=True))
        for index, (step, actual_result, expected_result) in enumerate(zip(*results, strict=True))
        if actual_result != expected_result
    ]
    assert differences[:12] == []
    data_urls = {result for results in expected for result in results if "data:" in str(result)}
    assert len(data_urls) > len(sequences)
