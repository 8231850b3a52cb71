import { expect, test } from 'vitest';
import { assemble } from '../../asm/assemble.ts';
import { renderDiagnostics } from '../../asm/diagnostics/render.ts';
import { flatten } from '../../asm/macro1/flatten.ts';
import { formatListing } from '../../asm/output/listing.ts';
import { punch } from '../../asm/output/punch.ts';
import { formatSymbols, parseSymbols } from '../../asm/output/symbol-file.ts';
import { punchSymbols } from '../../asm/output/symbol-tape.ts';
import { tokensOf } from '../../asm/output/tokens.ts';
import { evaluate } from '../../asm/parse/evaluate.ts';
import { readTape } from '../../emulator/tape/read.ts';
import { seededRandom } from '../../tools/check/random.ts';
import { assembleLines, CASES, imageOf } from '../asm/support.ts';

const COUNT = Number(process.env.FUZZ_CASES ?? 1500);

const PIECES = [
  ...' \t\n\n,=/+-!&*()[].\\~"\r\f\0:\u00a0\u203e😀',
  ...[
    'define m A\n',
    '\nterm\n',
    'm ',
    'A',
    'R',
    'x',
    'go',
    'lac ',
    'repeat 3, ',
    'repeat ',
    'text ',
    'flexo ',
    'char r',
  ],
  ...[
    'decimal',
    'constants',
    'variables',
    'start',
    'dimension d(',
    '\ninclude "self"\n',
    '\ninclude "lib"\n',
    'noinput',
  ],
  ...[
    '\nif 1\n',
    '\nifused\n',
    '\nelse\n',
    '\nendif\n',
    '\nlongnames\n',
    '\nalphabet "ax", 1\n',
    'assert ',
    'fields s=',
  ],
  ...['.x', '.x,', '0.5', '0b1', '<<', '>', '%', '[7/', 'sin[', 'cycles[4,', 'swp', '"x"', '\ninclude "kit"\n'],
  ...['0', '9', '7777', '777777', '7777/', 'constructor', '__proto__'],
];

const FILES = { lib: 'k=1\n\t2\n', kit: 'module kit\nexport x\nweak go\nifused\nx,\tjmp go\nendif\n' };

function mutate(text, draw) {
  const at = draw(text.length + 1);
  const from = draw(text.length + 1);
  const inserted = draw(4) === 0 ? text.slice(from, from + draw(30)) : PIECES[draw(PIECES.length)];
  return text.slice(0, at) + inserted + text.slice(at + (draw(3) === 0 ? draw(8) : 0));
}

function damage(bytes, draw) {
  const copy = Uint8Array.from(bytes);
  for (let edits = draw(4); edits > 0; edits--) copy[draw(copy.length)] = draw(256);
  return draw(4) === 0 ? copy.subarray(0, draw(copy.length)) : copy;
}

function checkTokens(tokens) {
  for (const [index, { line, from, to }] of tokens.entries()) {
    const before = tokens[index - 1];
    const overlaps = before?.line.number === line.number && before.to > from;
    if (overlaps || to > line.code.length) throw new Error('a token is out of place');
  }
}

/** Whatever the source, there is a sound image that survives a tape and flattening, or an error with a true place. */
function check(content, dialect) {
  const include = (name) => ({ name, content: FILES[name] ?? content });
  const assembly = assemble({ name: 'self', content }, { include, dialect });
  const { ok, diagnostics, words, files } = assembly;
  if (ok === diagnostics.some(({ severity }) => severity === 'error')) throw new Error('ok is at odds with the errors');
  for (const { place, code } of diagnostics) {
    const line =
      files.get(place.file)?.[place.line - 1] ?? (['encoding', 'no-program'].includes(code) ? '' : undefined);
    if (line === undefined || place.column < 1 || place.column > line.length + 1) throw new Error(`no place: ${code}`);
  }
  renderDiagnostics(assembly);
  formatListing(assembly, { expansions: true, symbols: true, crossReference: true });
  if (typeof content === 'string') checkTokens(tokensOf(assembly, 'self', content));
  if (!ok) return;
  expect(words.filter(({ address, value }) => address >> 16 || value >> 18)).toEqual([]);
  // Neither a read-in tape nor macro1 reaches beyond bank 0.
  if (words.some(({ address }) => address >> 12)) return;
  expect(imageOf(readTape(punch(assembly, { rim: true })))).toEqual(imageOf(assembly));
  const flat = assemble(flatten(assembly).text);
  expect([flat.ok, imageOf(flat)]).toEqual([true, imageOf(assembly)]);
}

test('a mangled source gives words or diagnostics', { timeout: 100 * COUNT }, () => {
  const failures: string[] = [];
  for (let seed = 0; seed < COUNT; seed++) {
    const draw = seededRandom(seed);
    let text = CASES[draw(CASES.length)].source;
    for (let edits = 1 + draw(5); edits > 0; edits--) text = mutate(text, draw);
    const content = draw(8) === 0 ? damage(Buffer.from(text, draw(2) ? 'utf8' : 'utf16le'), draw) : text;
    try {
      check(content, seed % 4 === 3 ? 'dec' : 'macro1');
      const result = evaluate(text.substr(draw(text.length), draw(12)), [{ name: 'go', value: 4 }], 4);
      if ('value' in result && result.value >> 18) throw new Error('evaluate gave no word');
    } catch (error) {
      failures.push(`seed ${seed}: ${JSON.stringify(text)}: ${error}`);
    }
  }
  expect(failures).toEqual([]);
});

test('a damaged file of symbols gives words or a reason', { timeout: 100 * COUNT }, () => {
  const { symbols } = assembleLines('go, 1 ; table, 2 ; k=-1');
  const files = [Buffer.from(formatSymbols(symbols)), punchSymbols(symbols).tape];
  for (let seed = 0; seed < COUNT; seed++) {
    const result = parseSymbols(damage(files[seed % 2], seededRandom(seed)));
    if (typeof result !== 'string') expect([...result.values()].filter((word) => word >> 18)).toEqual([]);
  }
});
