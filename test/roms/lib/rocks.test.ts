/** The picture of an Asteroids-like game, made with `type30 art` and drawn by the kit, fits in a frame. */

import { expect, test } from 'vitest';
import { convert, sourceOf } from '../../../tools/art/convert.ts';
import { readSvg } from '../../../tools/art/svg.ts';
import { assembleFiles } from '../../../tools/node/program.ts';
import { frameRig } from '../rig.ts';

const ROCK = '30,4 55,14 76,4 97,30 80,46 96,70 66,96 28,94 4,70 12,48 4,26';
const SHIP = '50,5 82,95 50,75 18,95';

async function outline(label, points, size, dots) {
  const drawing = await readSvg(`<svg viewBox="0 0 100 100"><polygon points="${points}"/></svg>`);
  return sourceOf(convert(drawing, { as: 'outline', size, dots }), label);
}

const SOURCE = `a ship, four shots, a score and twelve rocks
include "outline.mac"
include "font.mac"
include "text.mac"
include "number.mac"
define thing SHAPE,X,Y
	lac (X	add drift	dac brushx
	lac (Y	sub drift	dac brushy
	law SHAPE	lio turn	jda trace
	term
go,	style small,plain
frame,	charge
	law 1000	add drift	dac drift
	idx turn
n=1
	repeat 4, thing rock1,n*70000,0	thing rock2,0,n*70000	thing rock3,n*70000,n*70000	n=n+1
	thing ship,0,0
	repeat 4, lac drift	lio drift	dpy
	at -700,700
	law 1230.
	jda number
	jsp pace
	jmp frame
drift,	0
turn,	0
${await outline('rock1', ROCK, 140, 28)}${await outline('rock2', ROCK, 70, 18)}${await outline('rock3', ROCK, 36, 10)}
${await outline('ship', SHIP, 44, 22)}
constants
start go
`;

test('frames take 40 ms within 2%, with 5 ms to spare for the rules', () => {
  const assembly = assembleFiles([{ name: 'rocks.mac', content: SOURCE }]);
  expect(assembly.diagnostics).toEqual([]);
  const { machine, core, frame } = frameRig({ name: 'rocks', assembly });
  let drawnUs = 0;
  machine.before(core.address('pace'), () => {
    drawnUs = machine.timeUs;
  });
  for (let count = 0; count < 64; count++) {
    const fromUs = machine.timeUs;
    frame();
    expect(Math.abs(machine.timeUs - fromUs - 40_000)).toBeLessThanOrEqual(800);
    expect(drawnUs - fromUs).toBeLessThanOrEqual(35_000);
  }
});
