import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { OPTIONS } from '../src/engine/server/config/config';

const ENGINE = join(import.meta.dirname, '../src/engine');
const PAGE = readFileSync(join(import.meta.dirname, '../docs/compatibility.md'), 'utf8');

/** Declaring or describing an option, or only showing its text, gives it no effect. */
const SOURCE = readdirSync(ENGINE, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts') && !/\.test\.|^(server|catalog).config./.test(path))
  .map((path) => readFileSync(join(ENGINE, path), 'utf8'))
  .join('\n')
  .replace(/config\.text\('.*?'\)/g, '');

/** Dispatch puts the first two names together, and the third is refused with Redis's own error. */
const READ_INDIRECTLY = ['enable-debug-command', 'enable-module-command', 'activedefrag'];

function isRead(name: string) {
  const mention = /[-_]/.test(name) ? `'${name}'` : `settings\\.${name}\\b|\\{ ${name} \\} = .*settings`;
  return READ_INDIRECTLY.includes(name) || new RegExp(mention).test(SOURCE);
}

/** The options that the table under a heading names in its last column, where `*` stands for anything. */
function listedUnder(heading: string) {
  const section = PAGE.split(`## ${heading}\n`)[1].split('\n#')[0];
  const patterns = section.match(/(?<=`)[\w*-]+(?=`[^|\n]*\|$)/gm)!;
  const names = patterns.flatMap((pattern) => {
    const matches = Object.keys(OPTIONS).filter((name) =>
      new RegExp(`^${pattern.replace('*', '.*')}$`).test(name),
    );
    return matches.length > 0 ? matches : [pattern];
  });
  return new Set(names);
}

const entries = Object.entries(OPTIONS);
const refused = new Set(
  entries.filter(([, option]) => option.needs ?? option.fixedOnceStarted).map(([name]) => name),
);

test('the docs list the options whose values Rehash refuses', () => {
  expect(listedUnder('Options that are refused')).toEqual(refused);
});

test('the docs list as having no effect exactly the options that the engine never reads', () => {
  const listed = [...listedUnder('Options without effect')].filter((name) => !refused.has(name));
  const unread = Object.keys(OPTIONS).filter((name) => !refused.has(name) && !isRead(name));
  expect(listed.sort()).toEqual(unread.sort());
});
