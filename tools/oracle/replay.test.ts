import { describe, expect, test } from 'vitest';
import { caseFilePaths, printCase, readCaseFile } from './case-file';
import { EngineServer } from './engine-server';
import { playCase } from './play-case';

for (const { name, cases } of caseFilePaths().map(readCaseFile)) {
  describe(name, () => {
    for (const recorded of cases) {
      test(recorded.title, async () => {
        expect(printCase(await playCase(new EngineServer(), recorded))).toBe(printCase(recorded));
      });
    }
  });
}
