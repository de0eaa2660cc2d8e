import { existsSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import {
  type Case,
  caseFilePaths,
  CASES_DIRECTORY,
  printCase,
  printCaseFile,
  readCaseFile,
} from './case-file';
import { checksumsOf, RECORDED_ORDER_PATH, RECORDED_ORDER_SEED, runOrderWorkload } from './order-workload';
import { startRealRedis } from './real-redis';
import { recordCase } from './record-case';
import { withServer } from './server';

/** `npm run record [-- name ...]` fills case files with real Redis's replies. With no name it records all. */

async function recordFile(path: string): Promise<void> {
  const file = readCaseFile(path);
  const cases: Case[] = [];
  for (const script of file.cases) cases.push(await recordCase(script));
  writeFileSync(path, printCaseFile({ ...file, cases }));
  const changed = cases.filter((played, index) => printCase(played) !== printCase(file.cases[index]));
  console.log(`${relative('.', path)}: ${cases.length} cases, ${changed.length} changed`);
}

async function recordOrder(): Promise<void> {
  const run = await withServer(startRealRedis(), (server) => runOrderWorkload(server, RECORDED_ORDER_SEED));
  writeFileSync(RECORDED_ORDER_PATH, checksumsOf(run));
  console.log(`${relative('.', RECORDED_ORDER_PATH)}: ${run.transcript.length} commands`);
}

function findCaseFile(name: string): string {
  const path = [join(CASES_DIRECTORY, `${name}.txt`), join(CASES_DIRECTORY, name), name].find(existsSync);
  if (path === undefined) throw new Error(`No case file "${name}" in ${relative('.', CASES_DIRECTORY)}`);
  return path;
}

try {
  const names = process.argv.slice(2);
  for (const path of names.length > 0 ? names.map(findCaseFile) : caseFilePaths()) await recordFile(path);
  if (names.length === 0) await recordOrder();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
