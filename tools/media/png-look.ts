/** Writes and reads the PNG text chunk that names the phosphor's look. A PNG without it is from release 1. */

import crc32 from 'crc-32';
import { LATEST_LOOK } from '../../emulator/phosphor/p7.ts';

const KEYWORD = 'type30 phosphor\0';
const CHUNK_START = `tEXt${KEYWORD}`;
const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const CHUNK_FRAME_BYTES = 12;
/** The signature, and the header chunk that must come first. */
const HEAD_BYTES = SIGNATURE_BYTES + CHUNK_FRAME_BYTES + 13;

/** `crc` lets Node use zlib's checksum, which is quicker on a large chunk. */
export function pngChunk(type: string, data: Uint8Array, crc: (bytes: Uint8Array) => number = crc32.buf): Uint8Array {
  const chunk = new Uint8Array(CHUNK_FRAME_BYTES + data.length);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, data.length);
  chunk.set(new TextEncoder().encode(type), 4);
  chunk.set(data, 8);
  view.setInt32(8 + data.length, crc(chunk.subarray(4, -4)));
  return chunk;
}

export function withLook(png: Uint8Array, look = LATEST_LOOK): Uint8Array {
  const chunk = pngChunk('tEXt', new TextEncoder().encode(KEYWORD + look));
  const marked = new Uint8Array(png.length + chunk.length);
  marked.set(png.subarray(0, HEAD_BYTES));
  marked.set(chunk, HEAD_BYTES);
  marked.set(png.subarray(HEAD_BYTES), HEAD_BYTES + chunk.length);
  return marked;
}

/** The look as the file states it, which may be one that this version lacks. */
export function lookOf(png: Uint8Array): string {
  const view = new DataView(png.buffer, png.byteOffset, png.length);
  for (let at = SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= png.length; at += CHUNK_FRAME_BYTES + view.getUint32(at)) {
    const text = new TextDecoder().decode(png.subarray(at + 4, at + 8 + Math.min(view.getUint32(at), 80)));
    if (text.startsWith(CHUNK_START)) return text.slice(CHUNK_START.length);
  }
  return '1';
}
