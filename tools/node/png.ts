/** Encodes and decodes pictures of the tube as PNG. */

import { createRequire } from 'node:module';
import { constants, crc32, deflateSync } from 'node:zlib';
import { LATEST_LOOK } from '../../emulator/phosphor/p7.ts';
import { MAX_SIZE, type Picture, widthOf } from '../../emulator/phosphor/picture.ts';
import { pngChunk, withLook } from '../media/png-look.ts';

/** A file that is not a picture of the tube. */
export class PictureError extends Error {}

const SIGNATURE_AND_HEADER = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
const SIGNATURE = SIGNATURE_AND_HEADER.subarray(0, 8);
const CHANNEL_BITS = 8;
const RGB = 2;

/** pngjs writes the same bytes, but is slow to load and copies every pixel twice. */
export function encodePng(picture: Picture, look = LATEST_LOOK): Uint8Array {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, CHANNEL_BITS, RGB, 0, 0, 0]);
  header.writeUInt32BE(widthOf(picture), 0);
  header.writeUInt32BE(picture.size, 4);
  // The run-length strategy searches no hash table, so every build of zlib gives the same bytes.
  const data = deflateSync(rowsOf(picture), { level: 9, strategy: constants.Z_RLE });
  const chunks = [pngChunk('IHDR', header), pngChunk('IDAT', data, crc32), pngChunk('IEND', Buffer.of())];
  return withLook(Buffer.concat([SIGNATURE, ...chunks]), look);
}

/** Each row is a zero, for "no filter", and then red, green and blue for each pixel. */
function rowsOf(picture: Picture): Buffer {
  const width = widthOf(picture);
  const rowBytes = 1 + 3 * width;
  const rows = Buffer.alloc(picture.size * rowBytes);
  const rgba = Buffer.from(picture.rgba.buffer, picture.rgba.byteOffset, picture.rgba.length);
  const black = Buffer.alloc(4 * width, Uint8Array.of(0, 0, 0, 255));
  for (let row = 0; row < picture.size; row++) {
    const pixels = rgba.subarray(4 * width * row, 4 * width * (row + 1));
    if (!pixels.equals(black)) copyColours(pixels, rows, row * rowBytes + 1);
  }
  return rows;
}

function copyColours(rgba: Buffer, rgb: Buffer, start: number): void {
  for (let from = 0, to = start; from < rgba.length; from += 4, to += 3) {
    rgb[to] = rgba[from];
    rgb[to + 1] = rgba[from + 1];
    rgb[to + 2] = rgba[from + 2];
  }
}

/** Reads a PNG of one tube or two, in any colour type. Throws a `PictureError` that names the cause. */
export function decodePng(bytes: Uint8Array): Picture {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const size = statedSize(file);
  const { PNG }: typeof import('pngjs') = createRequire(import.meta.url)('pngjs');
  try {
    const { data } = PNG.sync.read(file);
    return { size, rgba: new Uint8ClampedArray(data) };
  } catch {
    throw new PictureError('the PNG is damaged or cut short');
  }
}

/** Read from the header, so that a huge picture is refused before it is unpacked. */
function statedSize(file: Buffer): number {
  const at = SIGNATURE_AND_HEADER.length;
  if (file.length < at + 8 || !file.subarray(0, at).equals(SIGNATURE_AND_HEADER)) {
    throw new PictureError('not a PNG file');
  }
  const [width, height] = [file.readUInt32BE(at), file.readUInt32BE(at + 4)];
  if ((width === height || width === 2 * height) && height > 0 && height <= MAX_SIZE) return height;
  throw new PictureError(
    `the PNG is ${width} by ${height}; a picture of the tube is a square of at most ${MAX_SIZE}, or two side by side`,
  );
}
