import { FILE_LIMITS } from '../../src/engine/base/file-limits';
import { MAGIC, OPCODE, TYPE } from '../../src/engine/persistence/rdb/format';
import { RdbWriter } from '../../src/engine/persistence/rdb/writer';
import { encodeRequest } from '../../src/engine/protocol/reply-reader';
import { type Dataset, startFrom } from '../../src/engine/world/dataset';
import { World } from '../../src/engine/world/world';
import { importFiles } from '../../src/worker/redis-files';
import { printTable } from './report';

const SIZE = FILE_LIMITS.fileBytes - 2048;

function dump(valueBytes: number): Uint8Array {
  const writer = new RdbWriter(false);
  writer.rawText(`${MAGIC}0010`);
  for (let index = 0; writer.size < SIZE; index++) {
    writer.byte(TYPE.string);
    writer.string(`key:${index}`);
    writer.string(`value:${index}`.padEnd(valueBytes, 'x'));
  }
  writer.byte(OPCODE.end);
  writer.checksum();
  return writer.toBytes();
}

function commands(): Uint8Array {
  const writer = new RdbWriter(false);
  for (let index = 0; writer.size < SIZE; index++) {
    writer.rawText(encodeRequest(['SET', `key:${index % 500_000}`, `value:${index}`]));
  }
  return writer.toBytes();
}

const FILES: Record<string, () => Uint8Array> = {
  'RDB of 1 kB values': () => dump(1024),
  'RDB of tiny values': () => dump(0),
  'The same, cut off at its end': () => dump(0).subarray(0, -20),
  'AOF of SET commands': commands,
};

/** The two things that the page's workers do with a file of the greatest size. */
export async function benchOpeningFiles(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, make] of Object.entries(FILES)) {
    const file = new File([make() as Uint8Array<ArrayBuffer>], name);
    const startedAt = performance.now();
    const result = await importFiles([file], { nowMs: Date.now(), dropsUnfinishedTail: false }, () => {});
    const outcome =
      'fault' in result ? result.fault.cause : `${keysAfterStart(result.data).toLocaleString('en')} keys`;
    rows.push([name, outcome, ((performance.now() - startedAt) / 1000).toFixed(1)]);
  }
  printTable('Opening 100 MB', ['File', 'Outcome', 'Seconds'], rows);
}

function keysAfterStart(data: Dataset): number {
  const { capacityBytes } = data;
  return new World({ seed: 1, capacityBytes, base: (simulation) => startFrom(simulation, data) }).status()
    .keyCount;
}
