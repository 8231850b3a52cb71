import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { scores } from '../../roms/shark/scores.ts';
import { settings } from '../../roms/shark/settings.ts';
import { openDropped, openProject, projectOf } from '../../tools/program/open-project.ts';
import { UsageError } from '../../tools/text/errors.ts';
import { formatArchive, openArchive } from '../../tools/web/logic/archive.ts';
import { BINDINGS_SLOT, describeButton, wordsOf } from '../../tools/web/logic/bindings.ts';
import { Drafts } from '../../tools/web/logic/drafts.ts';
import { depositChoices } from '../../tools/web/logic/game-store.ts';
import { LinkError, parseLink } from '../../tools/web/logic/link.ts';
import { ScoreKeeper } from '../../tools/web/logic/score-keeper.ts';
import { VIEW_SLOT } from '../../tools/web/logic/view.ts';
import { cases, damaged, forAny, unlessRefused } from '../support/fuzz.ts';
import { gameProgram } from '../support/programs.ts';
import { appFor, CHOICES_SLOT, SHARK, storeWith } from '../tools/web/support.ts';

const fixture = (name) => readFileSync(`test/fixtures/${name}`);

test('a damaged link opens or is refused', async () => {
  const sample = fixture('page-link-1.txt');
  const json = JSON.stringify(await parseLink(String(sample)));
  // Damage before the packing gets past the checksum.
  const repacked = damaged(json).map((bytes) => `#source=1.${deflateSync(bytes).toString('base64url')}`);
  const opensOrIsRefused = (link) =>
    parseLink(link).then(openProject, (error) => expect(error).toBeInstanceOf(LinkError));
  const links = fc.oneof(damaged(sample).map(String), repacked);
  await fc.assert(
    fc.asyncProperty(links, async (link) => void (await opensOrIsRefused(link))),
    cases(300),
  );
});

test('damaged storage is used or reported, and none of it is lost', () => {
  const stored = JSON.parse(fixture('page-storage-1.json'));
  const damagedEntry = fc
    .constantFrom(...Object.keys(stored))
    .chain((key) => damaged(stored[key]).map((bytes) => [key, bytes]));
  const { app } = appFor();
  app.open({ program: gameProgram('shark') });
  forAny(300, damagedEntry, ([key, bytes]) => {
    const entries = { ...stored, [key]: String(bytes) };
    const { store, items, warnings } = storeWith(entries);
    const bindings = store.read(BINDINGS_SLOT) ?? [];
    const buttons = bindings.flatMap((binding) => binding.buttons);
    for (const button of buttons) describeButton(button);
    expect(Math.max(...Object.values(wordsOf(bindings, new Set(buttons))))).toBeLessThan(1 << 18);
    store.read(VIEW_SLOT);
    for (const { project } of new Drafts(store).list()) openProject(project);
    const choices = store.read(CHOICES_SLOT);
    if (choices) depositChoices(app.run, settings, choices);
    new ScoreKeeper(store, SHARK, scores).attach(app.run);
    expect([...items.values()].sort()).toEqual(Object.values(entries).sort());
    expect(warnings).toHaveLength(items.has(key) ? 0 : 1);
  });
});

test('a damaged zip file opens or is refused', () => {
  const files = [
    { name: 'a.mac', content: 'a\ninclude "b.mac"\nstart 4\n' },
    { name: 'b.mac', content: 'hlt\n' },
  ];
  const sample = formatArchive(projectOf(files), { mulDiv: 'step', start: 4 });
  const { 'type30.json': manifest, ...sources } = unzipSync(sample);
  const repacked = damaged(manifest).map((bytes) => zipSync({ ...sources, 'type30.json': bytes }));
  forAny(100, fc.oneof(damaged(sample), repacked), (bytes) => {
    const launch = unlessRefused([UsageError], () => openArchive({ name: 'a.zip', bytes }, []));
    if (launch) appFor().app.open(launch);
  });
});

test('a damaged file that is dropped runs or is refused', () => {
  const samples = ['sample.mac', 'sample.rim', 'snapshot-1.json', 'sample.png'].map(fixture);
  const { app, pass } = appFor();
  forAny(100, damaged(...samples), (bytes) => {
    const program = unlessRefused([UsageError], () => openDropped([{ name: 'dropped', bytes }]));
    if (program) app.open({ program });
    pass(20);
    expect(app.run.status).toMatch(/^(Running|Reading in|Halted|Stopped)/);
  });
});
