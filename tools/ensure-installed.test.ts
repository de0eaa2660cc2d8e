import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const lock = (version) =>
  JSON.stringify({
    packages: {
      '': {},
      'node_modules/a': { version },
      [`node_modules/other-os-${version}`]: { optional: true },
    },
  });

/** Runs the script in a project that wants version 2, with a stand-in for npm. */
function installs(prepare) {
  const project = mkdtempSync(join(tmpdir(), 'rehash-'));
  onTestFinished(() => rmSync(project, { recursive: true }));
  writeFileSync(join(project, 'package-lock.json'), lock('2'));
  writeFileSync(join(project, 'npm'), '#!/bin/sh\n: > installed', { mode: 0o755 });
  writeFileSync(join(project, 'npm.cmd'), 'echo > installed');
  prepare(join(project, 'node_modules'));
  execFileSync(process.execPath, [resolve('tools/ensure-installed.js')], {
    cwd: project,
    env: { PATH: project },
  });
  return existsSync(join(project, 'installed'));
}

const withVersion = (version) => (modules) => {
  mkdirSync(modules);
  writeFileSync(join(modules, '.package-lock.json'), lock(version));
};

test('installs in a fresh clone, and after the lock file changes', () => {
  expect(installs(() => {})).toBe(true);
  expect(installs(withVersion('1'))).toBe(true);
});

test('leaves a current or linked node_modules alone', () => {
  expect(installs(withVersion('2'))).toBe(false);
  expect(installs((modules) => symlinkSync('elsewhere', modules, 'junction'))).toBe(false);
});
