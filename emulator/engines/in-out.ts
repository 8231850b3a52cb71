/**
 * Code for the in-out instructions that programs run very often: `dpy`, the wait for its pulse, the control boxes, polling,
 * and the switches of breaks and extend mode. io/in-out.ts and the devices say what they mean. Every other order
 * is left to the processor.
 */

import { INDIRECT } from '../cpu/instructions.ts';
import { DOT_US, PULSE_US } from '../devices/type30.ts';
import { DEVICE_CODE_MASK } from '../io/device.ts';
import { CYCLE_US } from '../scheduler.ts';
import { OPERAND_MASK } from '../word.ts';
import { AC, B, FIELD, IO, LEFT, NO_PULSE, PERMISSION, PERMISSIONS, STATE } from './layout.ts';
import { linkWord, type Site, storeEvent, type Word } from './site.ts';
import {
  and,
  type Code,
  choose,
  differ,
  equal,
  less,
  minus,
  multiplyDivide,
  not,
  or,
  plus,
  set,
  shiftRight,
  times,
  type Value,
  when,
} from './wasm.ts';

const WAIT = INDIRECT;
/** An order asks for a pulse if this bit differs from `WAIT`. */
const PULSE = 0o4000;
/** What `eem` has and `lem` lacks. */
const ENTER = 0o4000;
const CODES = { tyi: 0o04, display: 0o07, controlBoxes: 0o11, cks: 0o33, lsm: 0o54, esm: 0o55, extend: 0o74 };

/** The orders that have code here. For `cks` and `tyi`, it only repeats the processor's last answer. */
export const TRANSLATED_ORDERS = ['dpy', 'iot 11', 'cks', 'tyi', 'lsm', 'esm', 'eem', 'lem'];

const hasCode = (word: Word, code: number): Value => equal(word.bits(DEVICE_CODE_MASK), code);
export const isDpy = (word: Word): Value => hasCode(word, CODES.display);

/** Gives up unless the engine has found that nobody need hear of this word, and that no other device answers it. */
export function needsPermission(word: Word, site: Site): Code {
  return when(differ(PERMISSIONS.at(word.value), PERMISSION.yes), site.giveUp);
}

/** Counts the dot, and stores it if it may be seen. An early dot, or one near the pen, is the processor's. */
function plot(word: Word, site: Site): Code {
  const column = and(minus(shiftRight(AC, 8), STATE.at(FIELD.penFrom)), 0o1777);
  const finished = plus(STATE.at(FIELD.interpreted), site.count);
  return [
    when(less(STATE.at(FIELD.readyAt), site.left), site.giveUp),
    when(
      STATE.at(FIELD.storesEvents),
      when(less(column, STATE.at(FIELD.penWidth)), site.giveUp),
      storeEvent({ word: word.value, left: site.left, finished, linkWord: linkWord(site), ac: AC, io: IO }),
    ),
    STATE.add(FIELD.dots, 1),
    STATE.put(FIELD.readyAt, minus(site.left, STATE.at(FIELD.dotGap))),
  ];
}

/** A program that waits for a key or a device often gives one order again and again, and gets the same answer. */
function poll(word: Word, { giveUp }: Site): Code {
  return [when(differ(word.value, STATE.at(FIELD.polledWord)), giveUp), set(IO, STATE.at(FIELD.polledIo))];
}

/** `esm` gives up if a break would then be due. The status word shows whether breaks are on, so it is no longer known. */
function switchBreaks(on: number, { giveUp }: Site): Code {
  return [
    when(and(on, STATE.at(FIELD.breakRequested)), giveUp),
    STATE.put(FIELD.breaksOn, on),
    STATE.put(FIELD.polledWord, -1),
  ];
}

function setExtendMode(on: Value, { hardware }: Site): Code {
  return [
    STATE.put(FIELD.extend, differ(on, 0)),
    STATE.put(FIELD.pointerMask, choose(on, hardware.memoryWords - 1, OPERAND_MASK)),
    STATE.put(FIELD.chainBit, choose(on, 0, INDIRECT)),
  ];
}

export function inOut(word: Word, site: Site): Code {
  const waits = word.bits(WAIT);
  const asksForPulse = and(isDpy(word), waits ? not(word.bits(PULSE)) : differ(word.bits(PULSE), 0));
  const waitsForEarlier = waits ? not(asksForPulse) : 0;
  const roundedUp = times(multiplyDivide(B, 1, CYCLE_US - 1, CYCLE_US), CYCLE_US);
  return [
    needsPermission(word, site),
    when(waits, site.mayTake(DOT_US)),
    when(or(waits, asksForPulse), when(STATE.at(FIELD.pulseBusy), site.giveUp)),
    // `B` is the time until the pulse. If that is more than a dot takes, the processor must do the waiting.
    when(waitsForEarlier, set(B, minus(site.left, STATE.at(FIELD.pulseAt))), when(less(PULSE_US, B), site.giveUp)),

    when(isDpy(word), plot(word, site)),
    when(hasCode(word, CODES.controlBoxes), set(IO, or(IO, STATE.at(FIELD.controlBox)))),
    when(or(hasCode(word, CODES.cks), hasCode(word, CODES.tyi)), poll(word, site)),
    when(hasCode(word, CODES.lsm), switchBreaks(0, site)),
    when(hasCode(word, CODES.esm), switchBreaks(1, site)),
    when(hasCode(word, CODES.extend), setExtendMode(word.bits(ENTER), site)),

    when(asksForPulse, waits ? set(LEFT, minus(LEFT, PULSE_US)) : STATE.put(FIELD.pulseAt, minus(site.left, PULSE_US))),
    // A wait takes whole memory cycles.
    when(waitsForEarlier, when(less(0, B), set(LEFT, minus(LEFT, roundedUp)))),
    when(waits, STATE.put(FIELD.pulseAt, NO_PULSE)),
  ];
}
