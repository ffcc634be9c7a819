"""200 pieces of changing text"""

from js import document

canvas = document.getElementById("canvas")
ctx = canvas.getContext("2d")
count = 0


def draw():
    global count
    count += 1
    ctx.clearRect(0, 0, 600, 600)
    ctx.textAlign = "center"
    for i in range(200):
        is_heading = i < 10
        ctx.font = "bold 16px sans-serif" if is_heading else "14px sans-serif"
        ctx.fillStyle = "crimson" if is_heading else "black"
        ctx.fillText(str((count + i * 7) % 1000), 30 + i % 10 * 60, 20 + i // 10 * 30)
