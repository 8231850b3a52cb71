import { describe, expect, test } from 'vitest';
import { hardwareOf, watchHardware } from '../../emulator/hardware.ts';
import { withDefaults } from '../../emulator/options.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { machineFor } from '../support/programs.ts';

startEngineAtOnce();

const describeUse = (use) => use && `${use.name} ${use.fitted ? 'fitted' : 'absent'}`;

test.each([
  ['drum absent', '720061 722061 720062 722062 730063'],
  ['serial-drum absent', '720161 721162 720164'],
  ['clock absent', '720032 722132'],
  ['type33 absent', '722007 722307 720026 722026 732027 720127'],
  ['display-origin absent', '731007 732007 726007 723007'],
  ['pdp1d-full absent', '644000 654100 120100 150100 360100 740100'],
  ['pdp1d-modes absent', '720010 720064 720065'],
  ['dectape absent', '720301 720701'],
  ['line-printer absent', '720045 731045'],
  ['type340 absent', '720015 720116 720017'],
  ['dcs absent', '720022 725022'],
  ['magtape absent', '720070 721176 721035'],
  ['type20 absent', '720250 720251 720252 720053'],
  ['iot-40 absent', '720040 735140'],
  ['display fitted', '720007 730707 724407'],
  ['reader fitted', '730001 724002 720030'],
  ['pdp1d fitted', '760020 760040 770000'],
  [undefined, '720000 730000 720033 653777 767717 000000 540100'],
])('%s: %s', (expected, words) => {
  for (const word of words.split(' ')) {
    expect(describeUse(hardwareOf(Number.parseInt(word, 8), withDefaults({}))), word).toBe(expected);
  }
});

describe.each(['plain', 'fast'])('on the %s engine', (engine) => {
  function uses(lines, options) {
    const { machine } = machineFor(lines, { ...options, engine });
    const heard = [];
    watchHardware(machine, (use) => heard.push(`${use.address.toString(8)} ${describeUse(use)}`));
    machine.runUntil(1000);
    return heard;
  }

  test('each device is reported once, at the instruction or xct that first uses it', () => {
    expect(uses('go, dpy-i ; 722007 ; 654000 ; nop ; xct (iot 61 ; iot 62 ; jmp go')).toEqual([
      '100 display fitted',
      '101 type33 absent',
      '102 pdp1d-full absent',
      '104 drum absent',
    ]);
  });

  test("the machine's options decide what is fitted", () => {
    const heard = uses('760060 ; iot 251 ; hlt', { pdp1d: false, breakChannels: 16 });
    expect(heard).toEqual(['100 pdp1d absent', '101 type20 fitted']);
  });
});
