// The picture that the page shows during an outage, kept where a crash cannot reach it.

/**
 * A BMP takes WebGL's bottom-up RGBA as it is. Encoding anything else would hold up the restore.
 * @param {ImageData} picture
 */
function bitmapFile({ width, height, data }) {
  const [start, infoBytes, onePlaneOf32Bits, withMasks] = [70, 56, 0x200001, 3];
  const masks = [0xff, 0xff00, 0xff0000, 0xff000000];
  const header = [start + data.length, 0, start, infoBytes, width, height, onePlaneOf32Bits, withMasks, 0, 0, 0, 0, 0];
  return new Blob(['BM', Uint32Array.of(...header, ...masks), data], { type: 'image/bmp' });
}

export class LastPicture {
  /** @type {ImageData | undefined} */
  #whole;
  /** The next one, while its rows come in. @type {ImageData | undefined} */
  #draft;

  /**
   * Copies a pixel buffer whose fence has signalled.
   * @param {WebGL2RenderingContext} gl @param {WebGLBuffer} buffer
   * @param {number} width @param {number} height @param {number} row @param {number} rows
   */
  fetch(gl, buffer, width, height, row, rows) {
    const old = this.#draft ?? (rows === height ? this.#whole : undefined);
    const picture = old?.width === width && old.height === height ? old : new ImageData(width, height);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, picture.data, row * width * 4, rows * width * 4);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    this.#draft = row + rows < height ? picture : undefined;
    if (!this.#draft) this.#whole = picture;
  }

  file() {
    return this.#whole && bitmapFile(this.#whole);
  }
}
