PROGRAM = """
    import numpy as np
    from js import ImageData, document

    ctx = document.getElementById("canvas").getContext("2d")
    pixels = np.zeros((2, 2, 4), dtype=np.uint8)
    pixels[0], pixels[1] = (255, 0, 0, 255), (0, 0, 255, 255)
    ctx.putImageData(ImageData.new(pixels, 2, 2), 0, 0)

    upside_down = ctx.createImageData(2, 2)
    upside_down.data.set(pixels[::-1])
    ctx.putImageData(upside_down, 10, 0)

    ctx.fillStyle = "lime"
    ctx.fillRect(*np.array([20, 0]), np.float32(5), np.uint8(5))
    ctx.setLineDash(np.array([3, 4]))
    print(list(ctx.getLineDash()))
"""


def test_numpy_values_are_accepted_as_pixels_lists_and_coordinates(lab, numpy_lab_url):
    lab.open(numpy_lab_url)
    lab.wait_for_status("finished")
    assert lab.run_to_end(PROGRAM).strip() == "[3, 4]"
    colors = [lab.get_pixel(x, 0) for x in (0, 10, 22)]
    assert colors == [(255, 0, 0, 255), (0, 0, 255, 255), (0, 255, 0, 255)]
