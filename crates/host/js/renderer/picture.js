// Turns the last picture into a file that the page can show.

/**
 * A BMP takes WebGL's bottom-up RGBA as it is. Encoding anything else would hold up the restore.
 * @param {ImageData} picture
 */
export function bitmapFile({ width, height, data }) {
  const [start, infoBytes, onePlaneOf32Bits, withMasks] = [70, 56, 0x200001, 3];
  const masks = [0xff, 0xff00, 0xff0000, 0xff000000];
  const header = [start + data.length, 0, start, infoBytes, width, height, onePlaneOf32Bits, withMasks, 0, 0, 0, 0, 0];
  return new Blob(['BM', Uint32Array.of(...header, ...masks), data], { type: 'image/bmp' });
}
