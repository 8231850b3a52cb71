/** Paints each tube on a canvas, and makes the pointer the light pen. */

import { SCREEN_EDGE } from '../../../emulator/controls.ts';
import { VISIBLE_MS } from '../../../emulator/phosphor/p7.ts';
import { DEFAULT_SIZE } from '../../../emulator/phosphor/picture.ts';
import { clamp } from '../../../roms/kit/arithmetic.ts';
import type { App } from '../logic/app.ts';
import { PEN_BUTTON } from '../logic/input-state.ts';
import { AdaptiveQuality, FULL_DETAIL } from '../logic/quality.ts';
import { byId } from './dom.ts';

/** In screen units. A finger is less precise than a mouse. */
const POINTER_RADIUS = 16;
const FINGER_RADIUS = 28;
const PEN_STEP = 12;
const PEN_KEYS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const SMALLEST_SIZE = 256;
const FADED_US = 1000 * VISIBLE_MS;

/** A smaller tube has smaller spots, which must be brighter to look the same. */
function gainFor(width: number): number {
  return Math.sqrt(DEFAULT_SIZE / clamp(width, SMALLEST_SIZE, DEFAULT_SIZE));
}

export function mountTubes(app: App): void {
  mountTube(app, 0, byId<'canvas'>('tube'), byId('pen'));
  mountTube(app, 1, byId<'canvas'>('tube2'), byId('pen2'));
  app.on('load', () => Object.assign(byId('scene2'), { hidden: app.run.tubes.phosphors.length === 1 }));
}

function mountTube(app: App, index: number, canvas: HTMLCanvasElement, penRing: HTMLElement): void {
  const context = canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
  const quality = new AdaptiveQuality();
  let image = new ImageData(1, 1);
  let width = 0;
  /** The time and the detail of the picture on the canvas, so that it is not painted twice. */
  let shown: string | undefined;
  /** After this time the tube is dark and needs no painting, until another dot is plotted. */
  let dark = { dots: -1, afterUs: 0 };

  const paint = (): void => {
    const { machine, tubes, running } = app.run;
    const phosphor = tubes.phosphors[index];
    if (!phosphor) return;
    const { size: maxSize, persistenceMs } = running ? quality.detail : FULL_DETAIL;
    const size = clamp(Math.round(width * devicePixelRatio), SMALLEST_SIZE, maxSize);
    if (shown === undefined || dark.dots !== machine.dots)
      dark = { dots: machine.dots, afterUs: machine.timeUs + FADED_US };
    const wanted = `${Math.min(machine.timeUs, dark.afterUs)} ${size} ${persistenceMs}`;
    if (shown === wanted) return;
    shown = wanted;
    if (image.width !== size) {
      image = new ImageData(size, size);
      Object.assign(canvas, { width: size, height: size });
    }
    const startMs = performance.now();
    phosphor.paint({ size, rgba: image.data }, machine.timeUs, undefined, { gain: gainFor(width), persistenceMs });
    context.putImageData(image, 0, 0);
    if (running) quality.addPaintTime(tubes.phosphors.length * (performance.now() - startMs));
  };
  new ResizeObserver(([{ contentRect }]) => {
    width = contentRect.width;
  }).observe(canvas);
  app.on('jump', () => {
    shown = undefined;
  });
  app.on('frame', paint);
  mountPen(app, canvas, penRing);
}

function mountPen(app: App, canvas: HTMLCanvasElement, ring: HTMLElement): void {
  const { input } = app;
  const onTube = (value: number): number => clamp(Math.round(value), -SCREEN_EDGE, SCREEN_EDGE) || 0;
  const moveTo = (x: number, y: number, radius: number): void => {
    input.pen = { x: onTube(x), y: onTube(y), radius };
    for (const [name, value] of Object.entries(input.pen)) ring.style.setProperty(`--${name}`, String(value));
    ring.hidden = false;
  };
  const follow = ({ offsetX, offsetY, pointerType }: PointerEvent): void => {
    const scale = DEFAULT_SIZE / canvas.clientWidth;
    const radius = pointerType === 'touch' ? FINGER_RADIUS : POINTER_RADIUS;
    moveTo(offsetX * scale - DEFAULT_SIZE / 2, DEFAULT_SIZE / 2 - offsetY * scale, radius);
  };
  const liftPen = (): void => {
    app.press(PEN_BUTTON, false);
    ring.hidden = true;
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    follow(event);
    app.press(PEN_BUTTON, true);
  };
  canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && follow(event);
  canvas.addEventListener('lostpointercapture', liftPen);
  canvas.onblur = liftPen;
  canvas.onkeydown = (event) => {
    // The key has gone to a binding or to the typewriter.
    if (event.defaultPrevented || document.activeElement !== canvas) return;
    const step = event.shiftKey ? PEN_KEYS[event.code] : undefined;
    if (!step && event.code !== 'Enter') return;
    const [across, up] = step ?? [0, 0];
    moveTo(input.pen.x + across * PEN_STEP, input.pen.y + up * PEN_STEP, FINGER_RADIUS);
    if (!step) app.press(PEN_BUTTON, true);
    event.preventDefault();
  };
  canvas.onkeyup = ({ code }) => {
    if (code === 'Enter') app.press(PEN_BUTTON, false);
  };
}
