/** Native functions, captured before a program can replace them on `window`. */
export const { requestAnimationFrame, setTimeout, clearTimeout, queueMicrotask } = window;
export const { createImageBitmap } = window;
export const now = performance.now.bind(performance);
