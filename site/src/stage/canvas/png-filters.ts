/** The inner loop of tkinter's PNG decoder, which would take seconds in Python. */

function predictPaeth(left: number, up: number, corner: number): number {
  const leftError = Math.abs(up - corner);
  const upError = Math.abs(left - corner);
  const cornerError = Math.abs(left + up - 2 * corner);
  if (leftError <= upError && leftError <= cornerError) return left;
  return upError <= cornerError ? up : corner;
}

/** Reverses the filters in place. Each row has `stride` bytes, of which the first is its filter. */
export function unfilterPng(rows: Uint8Array, stride: number, pixelSize: number): Uint8Array {
  const getByte = (index: number) => rows[index] as number;
  for (let start = 0; start < rows.length; start += stride) {
    const filter = getByte(start);
    for (let index = start + 1; filter && index < start + stride; index++) {
      const hasLeft = index > start + pixelSize;
      const left = hasLeft ? getByte(index - pixelSize) : 0;
      const up = start ? getByte(index - stride) : 0;
      let prediction = filter === 1 ? left : filter === 2 ? up : (left + up) >> 1;
      if (filter === 4) {
        const corner = start && hasLeft ? getByte(index - stride - pixelSize) : 0;
        prediction = predictPaeth(left, up, corner);
      }
      rows[index] = getByte(index) + prediction;
    }
  }
  return rows;
}
