import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Client } from '../oracle/client';
import { spellOnOneLine } from '../oracle/notation';
import { withServer } from '../oracle/server';
import { parseOptions } from './options';
import { SERVE_ARGUMENTS, startServeScript } from './serve-script';

function failureOf(...args: string[]) {
  const options = { encoding: 'utf8', timeout: 20_000 } as const;
  const { status, stderr } = spawnSync(process.execPath, [...SERVE_ARGUMENTS, ...args], options);
  expect(status).toBe(1);
  return stderr;
}

test('it takes the options of redis.conf and a hash seed, and says when its port is busy', () => {
  const options = ['--save', '', '--enable-debug-command', 'yes', '--maxmemory', '10mb'];
  return withServer(startServeScript([...options, '--hash-seed', '0'.repeat(32)]), async (server) => {
    const client = await Client.connect(server);
    const ask = async (line: string) => spellOnOneLine(await client.call(...line.split(' ')));
    expect(await ask('CONFIG GET maxmemory')).toBe('["maxmemory" "10485760"]');
    expect(await ask('CONFIG GET save')).toBe('["save" ""]');
    expect(await ask('DEBUG PAUSE-CRON 1')).toBe('+OK');

    await ask('MSET a 1 b 2 c 3 d 4 e 5 f 6 g 7 h 8 i 9');
    const order = (await ask('SCAN 0 COUNT 100')).match(/[a-i]/g)!;
    expect(order.toSorted().join('')).toBe('abcdefghi');
    expect(order.join(''), 'the order under the default seed').not.toBe('gifbahdce');

    const busy = `Port ${server.port} is already in use. Choose another with --port.\n`;
    expect(failureOf('--port', String(server.port))).toBe(busy);
    await server.stop();
    expect(failureOf('--port', String(server.port), '--colour', 'red')).toMatch(
      /at line 3\n>>> 'colour "red"'\nBad directive or wrong number of arguments\n$/,
    );
  });
});

test('an option takes every word up to the next one', () => {
  expect(parseOptions(['--SAVE', '60', '1', '--port', '7']).directives).toContainEqual(['save', '60 1']);
});

test.each([
  ['--port 70000', 'between 0 and 65535'],
  ['--port 0', 'from 1 to 65535'],
  ['--port', 'needs a value'],
  ['-p 7000', 'Expected an option'],
  ['7000', "can't open config file"],
  ['--hash-seed abc', '32 hex digits'],
  ['--bind *', 'only on 127.0.0.1'],
  ['--dir no/such/place', 'No such file or directory'],
])('%s is refused', (line, problem) => {
  expect(() => parseOptions(line.split(' '))).toThrow(problem);
});
