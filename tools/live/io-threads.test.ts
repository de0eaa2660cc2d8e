import { expect, test } from 'vitest';
import { loopLab } from '../../src/engine/labs/loop/lab';
import { Client } from '../oracle/client';
import { ServerProcess } from '../oracle/server-process';
import { withServer } from '../oracle/server';
import { REFERENCE_ARGUMENTS } from '../oracle/real-redis';

const IO_THREADS = 2;
/** Long enough for every client's request to arrive while the server sleeps, so that one turn finds them all. */
const STALL_SECONDS = '1';
const MS_INTO_THE_STALL = 300;

async function realThreadsWrite(waiting: number): Promise<boolean> {
  const options = ['--bind', '127.0.0.1', '--io-threads', String(IO_THREADS), ...REFERENCE_ARGUMENTS];
  return withServer(ServerProcess.start('redis-server', options), async (server) => {
    const [sleeper, ...clients] = await Promise.all(
      Array.from({ length: waiting + 1 }, () => Client.connect(server)),
    );
    for (const client of [sleeper, ...clients]) await client.call('PING');
    const stall = sleeper.call('DEBUG', 'SLEEP', STALL_SECONDS);
    await server.wait(MS_INTO_THE_STALL);
    await Promise.all([stall, ...clients.map((client) => client.call('PING'))]);
    return /io_threaded_writes_processed:[1-9]/.test(JSON.stringify(await sleeper.call('INFO', 'stats')));
  });
}

function modelThreadsWrite(clients: number): boolean {
  const lab = loopLab.create(1);
  lab.apply({
    kind: 'run',
    changes: { clients, ioThreads: IO_THREADS, pauseMs: 1, guestCommands: 'DEBUG SLEEP 0.003', guestAtMs: 0 },
  });
  return lab.picture().shown!.summary.elsewhere.write !== undefined;
}

test.each([
  [3, false],
  [4, true],
])(
  'with %i clients waiting, real Redis and the lab agree on whether the I/O threads write',
  async (waiting, wake) => {
    expect([await realThreadsWrite(waiting), modelThreadsWrite(waiting)]).toEqual([wake, wake]);
  },
);
