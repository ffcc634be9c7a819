"""`ImageData.data` behaves as the real array does, whether or not Python holds a copy."""

import pytest


def test_pixels_are_clamped_and_shared_as_in_a_native_array(playground):
    log = playground.run_to_end("""
        import js, random
        ctx = js.canvas.getContext("2d")
        pick = random.Random(1).choice
        values = [0, 7, 255, 256, -4, 0.5, 1.5, 99.7, 1e9, float("nan"), True, None, "12"]
        mismatches = 0
        for writes in [3, 40, 3000] * 6:
            image, real = ctx.createImageData(20, 20), js.Uint8ClampedArray.new(1600)
            for choices in (values[:3], values):
                for _ in range(writes):
                    index, value, other = pick(range(-9, 1600)), pick(choices), pick(range(1600))
                    image.data[index] = real[index] = value
                    mismatches += image.data[other] != real[other]
                for alpha in range(3, 1600, 4)[:writes]:
                    image.data[alpha] = real[alpha] = 255
                ctx.putImageData(image, 0, 0)
                ctx.putImageData(js.ImageData.new(real, 20), 20, 0)
                drawn = [bytes(ctx.getImageData(x, 0, 20, 20).data) for x in (0, 20)]
                mismatches += drawn[0] != drawn[1]
            for data in (image.data, real):
                data.fill(9, 0, 5)
                view = data.subarray(2)
                data[3], view[0] = 300, 8
            mismatches += list(image.data) != list(real) or len(image.data) != 1600
        print("mismatches:", mismatches, list(real)[:5])
    """)
    assert log.strip() == "mismatches: 0 [9, 9, 8, 255, 9]"


@pytest.mark.firefox
def test_any_sequence_of_reads_writes_and_puts_matches_a_native_array(playground):
    log = playground.run_to_end("""
        import js, random
        ctx = js.canvas.getContext("2d")
        pick = random.Random(2).choice
        indices, values = range(-9, 1600), [0, 1, 255, 256, -1, 2.5, 3.5, 254.9, 2**40]
        mismatches = 0
        for _ in range(30):
            image, real = ctx.createImageData(20, 20), js.Uint8ClampedArray.new(1600)
            for _ in range(25):
                action, count = pick(["read", "write", "put"]), pick([1, 30, 200])
                for index in [pick(indices) for _ in range(count)]:
                    if action == "read":
                        mismatches += repr(image.data[index]) != repr(real[index])
                    elif action == "write":
                        image.data[index] = real[index] = pick(values)
                if action == "put":
                    ctx.putImageData(image, 0, 0)
                    ctx.putImageData(js.ImageData.new(real, 20), 20, 0)
                    drawn = [bytes(ctx.getImageData(x, 0, 20, 20).data) for x in (0, 20)]
                    mismatches += drawn[0] != drawn[1]
            mismatches += list(image.data) != list(real)
        print("mismatches:", mismatches)
    """)
    assert log.strip() == "mismatches: 0"


def test_pixels_that_only_javascript_retains_stay_shared_with_it(playground):
    log = playground.run_to_end("""
        import js
        keep = js.eval("(image) => { window.kept = image }")
        keep(js.canvas.getContext("2d").createImageData(20, 20))
        data = js.window.kept.data
        data[0] = 7
        js.eval("kept.data[1] = kept.data[0] + 1")
        print(data[0], data[1])
    """)
    assert log.strip() == "7 8"
