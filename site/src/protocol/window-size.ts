/** The size of the stage's window, in CSS pixels. Both the page and the stage use this. */

export interface Size {
  width: number;
  height: number;
}

/** The minimum in the page, and the fixed size on the virtual clock. */
export const DEFAULT_WINDOW_SIZE: Size = { width: 600, height: 600 };

export const isSameSize = (a: Size, b: Size): boolean =>
  a.width === b.width && a.height === b.height;
