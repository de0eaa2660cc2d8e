import { describe, expect, test } from 'vitest';
import { caseFilePaths, printCase, readCaseFile } from '../oracle/case-file';
import { recordCase } from '../oracle/record-case';

describe.each(caseFilePaths().map(readCaseFile))(
  'real Redis still answers $name as recorded',
  ({ cases }) => {
    for (const recorded of cases) {
      test(recorded.title, async () => {
        expect(printCase(await recordCase(recorded))).toBe(printCase(recorded));
      });
    }
  },
);
