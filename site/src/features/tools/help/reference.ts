/** The browser's names that a canvas program uses. Each table maps a signature to its help. */

import { gettext } from "../../../i18n";
import type { Help } from "./card";

const MDN = "https://developer.mozilla.org/en-US/docs/Web/API";

/** `getPath` returns the path of a name's page on MDN. */
function parseEntries(getPath: (name: string) => string, table: Record<string, string>): Help[] {
  return Object.entries(table).map(([key, help]) => {
    const [, name = "", signature = ""] = /(\w+)(.*)/.exec(key) ?? [];
    return { name, signature, help, url: `${MDN}/${getPath(name)}` };
  });
}

const parseMembers = (owner: string, table: Record<string, string>) =>
  parseEntries((name) => `${owner}/${name}`, table);

const PATH = parseMembers("CanvasRenderingContext2D", {
  "arc(x, y, radius, start_angle, end_angle, anticlockwise?)": gettext(
    "Adds part of a circle to the path. Angles are in radians: from 0 to math.tau is all of it.",
  ),
  "arcTo(x1, y1, x2, y2, radius)": gettext(
    "Adds a rounded corner at (x1, y1), on the way to (x2, y2).",
  ),
  "bezierCurveTo(x1, y1, x2, y2, x, y)": gettext(
    "Adds a curve to (x, y) that bends towards two control points.",
  ),
  "closePath()": gettext("Adds a straight line back to where this part of the path began."),
  "ellipse(x, y, radius_x, radius_y, rotation, start_angle, end_angle, anticlockwise?)": gettext(
    "Adds part of an oval to the path. Angles are in radians.",
  ),
  "lineTo(x, y)": gettext("Adds a straight line from the last point to this one."),
  "moveTo(x, y)": gettext("Lifts the pen, and puts it down at this point."),
  "quadraticCurveTo(x1, y1, x, y)": gettext(
    "Adds a curve to (x, y) that bends towards one control point.",
  ),
  "rect(x, y, width, height)": gettext(
    "Adds a rectangle to the path. It shows once you fill or stroke it.",
  ),
  "roundRect(x, y, width, height, radius)": gettext(
    "Adds a rectangle with rounded corners to the path.",
  ),
});

const CONTEXT = parseMembers("CanvasRenderingContext2D", {
  "beginPath()": gettext("Forgets the path so far, and starts a new one."),
  canvas: gettext("The canvas that this context draws on."),
  "clearRect(x, y, width, height)": gettext("Wipes a rectangle, so that the background shows."),
  "clip(path?)": gettext("Keeps later drawing inside the path, until restore()."),
  "createConicGradient(start_angle, x, y)": gettext("Makes a gradient that sweeps round a point."),
  "createImageData(width, height)": gettext(
    "Makes a block of transparent pixels for you to fill in.",
  ),
  "createLinearGradient(x1, y1, x2, y2)": gettext(
    "Makes a gradient along a line. Give it colours with addColorStop.",
  ),
  "createPattern(image, repetition)": gettext(
    'Makes a style that tiles an image. Repetition is usually "repeat".',
  ),
  "createRadialGradient(x1, y1, radius1, x2, y2, radius2)": gettext(
    "Makes a gradient from one circle to another. Give it colours with addColorStop.",
  ),
  'direction = "ltr"': gettext('Which way text runs: "ltr" or "rtl".'),
  "drawImage(image, x, y, width?, height?)": gettext(
    "Draws an image or another canvas, with its top left corner at (x, y).",
  ),
  "fill(path?)": gettext("Paints the inside of the path with fillStyle."),
  "fillRect(x, y, width, height)": gettext(
    "Paints a rectangle with fillStyle. (x, y) is its top left corner.",
  ),
  'fillStyle = "black"': gettext("The colour, gradient or pattern that fills shapes and text."),
  "fillText(text, x, y, max_width?)": gettext("Paints text with fillStyle, in the current font."),
  'filter = "none"': gettext('An effect on what is drawn next, such as "blur(4px)".'),
  'font = "10px sans-serif"': gettext("The size and typeface of text. It needs both."),
  "getImageData(x, y, width, height)": gettext("Copies a block of pixels out of the canvas."),
  "getLineDash()": gettext("The lengths that setLineDash was given."),
  "getTransform()": gettext("The current moves, turns and scales, as one matrix."),
  "globalAlpha = 1": gettext("How solid later drawing is, from 0 (invisible) to 1."),
  'globalCompositeOperation = "source-over"': gettext(
    'How new drawing mixes with the old. "lighter" adds colours up.',
  ),
  "imageSmoothingEnabled = True": gettext("False keeps the pixels of an enlarged image sharp."),
  'imageSmoothingQuality = "low"': gettext(
    'How carefully images are scaled: "low", "medium" or "high".',
  ),
  "isPointInPath(x, y)": gettext("Whether the point lies inside the path."),
  "isPointInStroke(x, y)": gettext("Whether the point lies on the path's outline."),
  'letterSpacing = "0px"': gettext("Extra room between letters."),
  'lineCap = "butt"': gettext('How lines end: "butt", "round" or "square".'),
  "lineDashOffset = 0": gettext("How far along its pattern a dashed line starts."),
  'lineJoin = "miter"': gettext('How corners look: "miter", "round" or "bevel".'),
  "lineWidth = 1": gettext("How thick outlines are, in pixels."),
  "measureText(text)": gettext("Measures text in the current font. Read .width from the result."),
  "miterLimit = 10": gettext("How far a sharp corner may stick out before it is cut off."),
  "putImageData(image_data, x, y)": gettext("Copies a block of pixels onto the canvas."),
  "reset()": gettext("Wipes the canvas, and puts every setting back."),
  "resetTransform()": gettext("Undoes every translate, rotate and scale."),
  "restore()": gettext("Goes back to the styles and transform of the last save()."),
  "rotate(angle)": gettext("Turns later drawing clockwise about the origin, in radians."),
  "save()": gettext("Remembers the styles and transform, for restore()."),
  "scale(x, y)": gettext("Stretches later drawing. 2 doubles it, and -1 mirrors it."),
  "setLineDash(lengths)": gettext("Makes outlines dashed: [8, 4] is 8 pixels on and 4 off."),
  "setTransform(a, b, c, d, e, f)": gettext("Replaces the transform with this matrix."),
  "shadowBlur = 0": gettext("How soft shadows are."),
  'shadowColor = "transparent"': gettext("The colour of shadows. There are none until you set it."),
  "shadowOffsetX = 0": gettext("How far to the right shadows fall."),
  "shadowOffsetY = 0": gettext("How far down shadows fall."),
  "stroke(path?)": gettext("Paints the outline of the path with strokeStyle."),
  "strokeRect(x, y, width, height)": gettext("Paints the outline of a rectangle with strokeStyle."),
  'strokeStyle = "black"': gettext("The colour, gradient or pattern of outlines."),
  "strokeText(text, x, y, max_width?)": gettext("Paints the outlines of letters with strokeStyle."),
  'textAlign = "start"': gettext('Which part of the text lies at x: "left", "center" or "right".'),
  'textBaseline = "alphabetic"': gettext(
    'Which part of the text lies at y: "top", "middle" or "bottom".',
  ),
  "transform(a, b, c, d, e, f)": gettext("Multiplies the transform by this matrix."),
  "translate(x, y)": gettext("Moves the origin, and so all later drawing."),
  'wordSpacing = "0px"': gettext("Extra room between words."),
});

const EVENTS = parseMembers("EventTarget", {
  "addEventListener(type, function)": gettext(
    'Calls the function at each event of a type, such as "keydown" or "click".',
  ),
  "removeEventListener(type, function)": gettext("Stops calling the function at these events."),
});

const WINDOW = [
  ...parseMembers("Window", {
    "cancelAnimationFrame(request)": gettext(
      "Takes back a request, by the number that requestAnimationFrame returned.",
    ),
    "clearInterval(timer)": gettext("Stops a timer, by the number that setInterval returned."),
    "clearTimeout(timer)": gettext("Stops a timer, by the number that setTimeout returned."),
    document: gettext("The page that holds the canvas."),
    localStorage: gettext(
      "Texts that are kept from run to run: setItem(key, text) and getItem(key).",
    ),
    performance: gettext("performance.now() is the time in milliseconds."),
    "requestAnimationFrame(function)": gettext(
      "Calls the function once, just before the next frame, with the time in milliseconds.",
    ),
    "setInterval(function, milliseconds)": gettext(
      "Calls the function again and again, with this long in between.",
    ),
    "setTimeout(function, milliseconds)": gettext("Calls the function once, after this long."),
    window: gettext("The browser's window, which hears the keys."),
  }),
  ...parseEntries((name) => (name === "Image" ? "HTMLImageElement/Image" : name), {
    "Image.new()": gettext("Makes an image. Set its src to the name of a file."),
    "ImageData.new(width, height)": gettext(
      "Makes a block of pixels, with four numbers for each in its data.",
    ),
    "Path2D.new()": gettext("Makes a path that you build once and draw many times."),
  }),
];

export const REFERENCE = {
  context: [...CONTEXT, ...PATH],
  path: [
    ...PATH,
    ...parseMembers("Path2D", {
      "addPath(path)": gettext("Adds another path to this one."),
    }),
  ],
  gradient: parseMembers("CanvasGradient", {
    "addColorStop(offset, colour)": gettext(
      "Puts a colour at a place from 0 to 1 along the gradient.",
    ),
  }),
  canvas: [
    ...parseMembers("HTMLCanvasElement", {
      'getContext("2d")': gettext("Gives the context, which has all the drawing methods."),
      height: gettext("The height in pixels. Setting it wipes the canvas."),
      width: gettext("The width in pixels. Setting it wipes the canvas."),
    }),
    ...parseMembers("HTMLElement", {
      style: gettext("The element's CSS, such as style.background."),
    }),
    ...parseMembers("Element", {
      "getBoundingClientRect()": gettext("Where the element lies in the window."),
    }),
    ...EVENTS,
  ],
  document: [
    ...parseMembers("Document", {
      "createElement(tag)": gettext(
        'Makes a new element, such as a "canvas" to draw on off screen.',
      ),
      "getElementById(id)": gettext("Finds the element with this id."),
      "querySelector(selector)": gettext("Finds the first element that a CSS selector matches."),
    }),
    ...EVENTS,
  ],
  window: [...WINDOW, ...EVENTS],
};
export type ObjectKind = keyof typeof REFERENCE;
