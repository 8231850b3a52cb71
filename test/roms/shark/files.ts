/** Pictures and sounds in the formats that Shark takes, written from those formats' descriptions. */

import { PNG } from 'pngjs';

const number = (bytes, littleEndian) => (value) => {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntBE(value, 0, bytes);
  return littleEndian ? buffer.reverse() : buffer;
};
const [be16, be32, le16, le32] = [number(2, false), number(4, false), number(2, true), number(4, true)];
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function container(id, form, chunks, size) {
  const body = Object.entries(chunks)
    .filter(([, content]) => content)
    .map(([name, content]) => join(name, size(content.length), content, content.length % 2 ? [0] : []));
  const content = join(form, ...body);
  return join(id, size(content.length), content);
}

function packRuns(row) {
  const runs = [
    ...Buffer.from(row)
      .toString('latin1')
      .matchAll(/(.)\1{1,127}|./gs),
  ];
  return runs.flatMap(([run]) => [run.length === 1 ? 0 : 257 - run.length, run.charCodeAt(0)]);
}

/** `valueAt(x, y)` gives each pixel's bits. */
export function ilbm(width, height, valueAt, { planes = 1, packed = false, mask = false, palette, mode } = {}) {
  const rows = Array.from({ length: height * (planes + Number(mask)) }, (_, index) => {
    const [y, plane] = [Math.floor(index / (planes + Number(mask))), index % (planes + Number(mask))];
    const row = new Uint8Array(2 * Math.ceil(width / 16));
    for (let x = 0; x < width; x++) if (plane === planes || (valueAt(x, y) >> plane) & 1) row[x >> 3] |= 128 >> (x & 7);
    return packed ? packRuns(row) : row;
  });
  const BMHD = join(be16(width), be16(height), be32(0), [planes, +mask, +packed, 0, 0, 0, 1, 1], be32(0));
  return container(
    'FORM',
    'ILBM',
    { BMHD, ANNO: 'odd', CMAP: palette, CAMG: mode && be32(mode), BODY: join(...rows) },
    be32,
  );
}

/** `valueAt(x, y)` gives 1 for white and 0 for black. */
export function png(width, height, valueAt) {
  const image = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    image.data.writeUInt32BE(valueAt(at % width, Math.floor(at / width)) ? 0xffffffff : 0xff, 4 * at);
  }
  return PNG.sync.write(image);
}

/** A disc of radius 30, left of and above the middle of a picture of 116 by 86. */
export const DISC = [116, 86, (x, y) => Number(Math.hypot(x + 0.5 - 40, y + 0.5 - 38) < 30)];

export function svx(rate, body, { compression = 0, length = 0, stereo = false } = {}) {
  const VHDR = join(be32(length), be32(0), be32(0), be16(rate), [1, compression], be32(0x10000));
  return container('FORM', '8SVX', { VHDR, CHAN: stereo && be32(6), BODY: Buffer.from(body) }, be32);
}

export function wav(rate, data, { coding = 1, bits = 16, channels = 1, extensible = false, more = {} } = {}) {
  const frameBytes = (channels * bits) / 8;
  const format = join(le16(channels), le32(rate), le32(rate * frameBytes), le16(frameBytes), le16(bits));
  const extension = join(le16(22), le16(bits), le32(0), le16(coding), Buffer.alloc(14));
  const fmt = extensible ? join(le16(0xfffe), format, extension) : join(le16(coding), format);
  return container('RIFF', 'WAVE', { 'fmt ': fmt, ...more, data: Buffer.from(data.buffer) }, le32);
}

/** A sine wave from -1 to 1. */
export function tone(hertz, seconds, rate) {
  return Array.from({ length: seconds * rate }, (_, at) => Math.sin((2 * Math.PI * hertz * at) / rate));
}

export const toneWav = (hertz, seconds) =>
  wav(
    8000,
    Int16Array.from(tone(hertz, seconds, 8000), (level) => 20000 * level),
  );
