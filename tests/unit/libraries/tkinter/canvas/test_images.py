"""Compares `PhotoImage` and `BitmapImage` with real Tk."""

import base64

import pytest

from png_files import BIT_DEPTHS, create_png

DESCRIBE_IMAGE = """
def describe(image):
    points = [(x, y) for y in range(image.height()) for x in range(image.width())]
    pixels = [not image.transparency_get(*each) and image.get(*each) for each in points]
    return image.width(), pixels
"""
# Two frames on a 3x5 screen. The second is 2x5 at x = 1, interlaced, with a transparent index,
# and its data ends early in an invalid code.
ANIMATED_GIF = bytes.fromhex(
    "474946383961 0300 0500 810000 ff0000 00ff00 0000ff ffffff"
    "2c 0000 0000 0300 0500 00 02 05 848fa9cb05 00"
    "21f904 01 0000 02 00"
    "2c 0100 0000 0200 0500 40 02 06 4434 c612 4a01 00 3b"
)


@pytest.mark.parametrize("is_interlaced", [False, True])
def test_every_kind_of_png_decodes_as_in_tk(is_interlaced, assert_same_as_tk):
    files = [
        create_png(9, 7, color_type, depth, is_interlaced=is_interlaced)
        for color_type, depths in BIT_DEPTHS.items()
        for depth in depths
    ]
    source = "result = [describe(tkinter.PhotoImage(data=each)) for each in files]"
    assert_same_as_tk(DESCRIBE_IMAGE + source, files=files)


def test_files_that_tk_wrote_decode_as_in_tk(real_tk, assert_same_as_tk, tmp_path):
    """The GIF has enough noise to fill its code table, and so to reset it."""
    paths = [str(tmp_path / f"noise.{extension}") for extension in ("gif", "png", "ppm")]
    real_tk.run(
        "import random, tkinter\n"
        "root, generator = tkinter.Tk(), random.Random(0)\n"
        "image = tkinter.PhotoImage(width=80, height=71)\n"
        "image.put([[f'#{generator.randrange(200):03x}' for _ in range(80)] for _ in range(70)])\n"
        "for path in paths: image.write(path, path[-3:])",
        paths=paths,
    )
    source = "result = [tkinter.PhotoImage(file=path).data(background='red') for path in paths]"
    assert_same_as_tk(source, paths=paths)


def test_tk_reads_what_we_write(real_tk, framelab_tk, tmp_path):
    paths = [str(tmp_path / name) for name in ("out.png", "out.ppm")]
    prelude = "import tkinter\nroot = tkinter.Tk()\n"
    write = "image = tkinter.PhotoImage(); image.put('{red #010203}'); [*map(image.write, paths)]"
    framelab_tk.run(prelude + write, paths=paths)
    read = "result = [tkinter.PhotoImage(file=path).data() for path in paths]"
    assert real_tk.run(prelude + read, paths=paths) == [("#ff0000 #010203",)] * 2


def test_photo_image_methods_agree_with_tk(assert_expressions_match_tk):
    assert_expressions_match_tk(
        DESCRIBE_IMAGE + "P = tkinter.PhotoImage; p, q = P('p', width=3, height=2), P('q')",
        """
        describe(P(data=gif)), describe(P(data=gif, format="gif -index 1"))
        describe(P(data=base64_gif)), describe(P(data=base64_gif.encode(), width=2))
        P(data=gif, format="gif -index 2")
        P(data=gif, format="png")
        P(data="abc")
        P(file="missing.gif")
        P(file=text_path)
        P(file=text_path, format="jpeg")
        P(size=1)
        P(width=2.5)
        [p.cget(name) for name in ("data", "file", "gamma", "width")], p.type(), str(p)
        p.put("red"), p.put("#00f", (1, 1)), p.put("#0f0", (5, 5)), describe(p)
        p.put("blue", to=(2, 2, 0, 1)), p.data(), p.data(grayscale=True)
        p.get(3, 0)
        p.get(1.5, 0)
        p.put("{red green} {blue}")
        p.put("light blue")
        p.put("red", (-1, 0))
        q.put((("red", "green"), ("blue", "white")), (1, 1, 4, 5)), describe(q)
        describe(q.zoom(2, 3)), describe(q.subsample(2)), describe(q.subsample(-2, -3))
        describe(q.copy()), describe(q.copy(from_coords=(1, 1), zoom=2, subsample=3))
        q.zoom(0)
        q.subsample(0.5)
        q.copy(from_coords=(1, 1, 9, 9))
        p.copy_replace(q), describe(p), p.copy_replace(q, compositingrule="set"), describe(p)
        q.copy_replace(p, to=(3, 4, 9, 7)), q.transparency_set(1, 1, True), describe(q)
        q.config(width=2), describe(q), q.blank(), describe(q)
        tkinter.Image("photo", data=gif).width(), tkinter.BitmapImage(data=bitmap).width()
        tkinter.Image("vector")
        tkinter.BitmapImage(data="x")
        """,
        gif=ANIMATED_GIF,
        bitmap="#define a_width 9\n#define a_height 1\nchar a_bits[] = { 0x1, 0x1 };",
        base64_gif=base64.encodebytes(ANIMATED_GIF).decode(),
        text_path=__file__,
    )


def test_a_truncated_or_huge_file_raises_a_tcl_error(framelab_tk):
    png = create_png(9, 7, 3, 4)
    files = [
        content[:size] for content in (png, ANIMATED_GIF[:42]) for size in range(8, len(content), 3)
    ]
    files.append(png[:16] + (60_000).to_bytes(4) * 2 + png[24:])
    source = """
import tkinter
result = []
for content in files:
    try:
        result.append(tkinter.PhotoImage(data=content).width())
    except tkinter.TclError as error:
        result.append(str(error))
"""
    *messages, size_message = framelab_tk.run(source, files=files)
    # A PNG that lacks only the checksum of its end marker is complete.
    assert set(messages) - {9} == {
        f"image data is a damaged or incomplete {each}" for each in ("PNG", "GIF")
    }
    assert "60000x60000 exceeds the limit" in size_message
