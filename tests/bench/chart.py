"""Each scene's speed, as a multiple of stock Pyodide's, in an SVG bar chart."""

import math

from sites import PEER_NAMES

COLORS = {
    "framelab": "#d9480f",
    "pyodide": "#495057",
    "pyscript": "#adb5bd",
    "micropython": "#1c7ed6",
    "javascript": "#f2cc60",
}
WIDTH, LEFT, RIGHT, TOP = 760, 90, 50, 66
BAR_HEIGHT, ROW_GAP = 9, 12


def render_chart(results):
    speeds = {
        scene: {
            peer: results.get_average(f"script {scene}", "pyodide")
            / results.get_average(f"script {scene}", peer)
            for peer in results.peers
        }
        for scene in results.scenes
    }
    # The axis ignores JavaScript, which would dwarf the other bars, so its bar may be truncated.
    python_peers = set(results.peers) - {"javascript"}
    max_speed = math.ceil(max(row[peer] for row in speeds.values() for peer in python_peers)) + 1
    scale = (WIDTH - LEFT - RIGHT) / max_speed
    row_height = BAR_HEIGHT * len(results.peers) + ROW_GAP
    bottom = TOP + row_height * len(speeds)

    title = "Speed of a frame's script, as a multiple of stock Pyodide's (longer is faster)"
    parts = [f"<title>{title}</title>", _render_rect(0, 0, WIDTH, bottom + 26, "white")]
    parts.append(_render_text(LEFT, 22, title, 'font-size="14" font-weight="bold"'))
    for index, peer in enumerate(results.peers):
        x = LEFT + index * 115
        parts += [
            _render_rect(x, 36, 11, 11, COLORS[peer]),
            _render_text(x + 16, 46, PEER_NAMES[peer]),
        ]
    for tick in range(0, max_speed + 1, math.ceil(max_speed / 12)):
        x = LEFT + tick * scale
        parts.append(_render_rect(x, TOP - 6, 1, bottom - TOP + 4, "#e9ecef"))
        parts.append(_render_text(x, bottom + 13, f"{tick}×", 'text-anchor="middle"'))
    for row, (scene, speed_by_peer) in enumerate(speeds.items()):
        top = TOP + row * row_height
        parts.append(
            _render_text(LEFT - 8, top + (row_height - ROW_GAP) / 2 + 4, scene, 'text-anchor="end"')
        )
        for index, (peer, speed) in enumerate(speed_by_peer.items()):
            y, length = top + index * BAR_HEIGHT, min(speed, max_speed) * scale
            parts.append(_render_rect(LEFT, y, length, BAR_HEIGHT - 1, COLORS[peer]))
            if peer == "framelab" or speed > max_speed:
                label = f"{'→ ' * (speed > max_speed)}{speed:.1f}×"
                parts.append(
                    _render_text(LEFT + length + 4, y + BAR_HEIGHT - 1, label, 'font-size="10"')
                )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 26}" role="img" '
        'font-family="sans-serif" font-size="12" fill="#212529">\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _render_rect(x, y, width, height, color):
    return f'<rect x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height}" fill="{color}"/>'


def _render_text(x, y, text, style=""):
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{text}</text>'
