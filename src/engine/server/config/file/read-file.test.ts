import { describe, expect, it } from 'vitest';
import { bytesFromText } from '../../../base/bytes';
import { DIRECTIVE_SUMMARIES } from '../../../catalog/config/summaries';
import { OPTION_NAMES } from '../config';
import { readConfigFile } from './read-file';

function read(text: string, others: Record<string, string> = {}) {
  return readConfigFile(bytesFromText(text), {
    isSentinel: false,
    include: (path) => others[path] ?? null,
    consider: () => null,
  });
}

const notesOn = (text: string) => read(text).remarks.map(({ line, note }) => `${line.number} ${note}`);

describe('a file as people save it', () => {
  const CLEAN = '# cache\nmaxmemory 1mb\nrequirepass "a b"\n';

  it.each([
    ['as it is', CLEAN],
    ['with a byte-order mark', `\ufeff${CLEAN}`],
    ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['with tabs and indents', '\t# cache\n  maxmemory\t1mb \t\n\n\trequirepass\t"a b"\n'],
    ['with a Chinese comment', CLEAN.replace('cache', '缓存：“别改”；')],
    ['without a last newline', CLEAN.trimEnd()],
    ['with capitals and single quotes', "MaxMemory 1mb\nREQUIREPASS 'a b'"],
  ])('is read %s', (_, text) => {
    expect(read(text)).toMatchObject({
      directives: [
        ['maxmemory', '1mb'],
        ['requirepass', 'a b'],
      ],
      faults: [],
    });
  });

  it('keeps a value whose last byte is that of a no-break space', () => {
    expect(read('requirepass 你').directives).toEqual([['requirepass', '\xe4\xbd\xa0']]);
  });

  it.each([
    [CLEAN.replaceAll('\n', '\r'), /CR alone/],
    [[...CLEAN].join('\0'), /UTF-16/],
    ['hz 10\n'.repeat(5001), /at line 5001\n.*\n.*more than 5000 directives/],
  ])('is refused with the cause, case %#', (text, cause) => {
    expect(read(text).faults.map(({ report }) => report)).toEqual([expect.stringMatching(cause)]);
  });

  it.each([
    ['\ufeffport 1', 'byte-order-mark'],
    ['// port 1', 'other-comment'],
    ['port 1 # web', 'trailing-comment'],
    ['requirepass abc;', 'semicolon'],
    ['port\u30001', 'odd-space'],
    ['requirepass “abc”', 'curly-quotes'],
    ['port=1', 'assignment'],
    ['lua-replicate-commands yes', 'obsolete'],
    ['daemonize yes', 'process'],
    ['hz 1\nhz 2', 'overridden'],
  ])('gets a note on %j', (text, note) => {
    expect(notesOn(text)).toEqual([`1 ${note}`]);
  });

  it('gets no note on marks that are meant', () => {
    expect(notesOn(`requirepass "a; #b;"\nmasterauth a#b\nuser ana on #${'a'.repeat(64)} ~*`)).toEqual([]);
  });
});

describe('a fault', () => {
  it("is reported in Redis's words, and the later ones are listed too", () => {
    const { faults } = read('port 6379\n\n  daemonize no;\ntimeout 300;');
    expect(faults.map(({ line }) => line.number)).toEqual([3, 4]);
    expect(faults[0].report.split('\n')).toEqual([
      '*** FATAL CONFIG FILE ERROR (Redis 7.0.15) ***',
      'Reading the configuration file, at line 3',
      ">>> 'daemonize no;'",
      "argument must be 'yes' or 'no'",
    ]);
  });

  it.each([
    ['colour red', 'Bad directive or wrong number of arguments'],
    ['maxmemory 100 mb', 'wrong number of arguments'],
    ['requirepass "abc', 'Unbalanced quotes in configuration line'],
    ['save 60', 'Invalid save parameters'],
    ['replicaof a 70000', 'Invalid master port'],
    ['rename-command nosuch x', 'No such command in rename-command'],
    ['rename-command get set', 'Target command name already exists'],
    ['sentinel monitor m a 1 1', 'sentinel directive while not in sentinel mode'],
    ['replicaof a 1\ncluster-enabled yes', 'replicaof directive not allowed in cluster mode'],
    ['loadmodule a.so', 'Rehash cannot load modules, which are native code'],
    ['tls-port 6380', 'Rehash cannot speak TLS'],
    ['databases 1000000', 'Rehash cannot keep more than 4096 databases'],
  ])('in %j has its reason', (text, reason) => {
    expect(read(text).faults.map((fault) => fault.reason)).toEqual([reason]);
  });
});

describe('save and include', () => {
  it.each([
    ['save 1 2\nsave 3 4', '1 2 3 4'],
    ['save 1 2\nsave ""', ''],
    ['save 1 2\nsave ""\nsave "3 4"', '3 4'],
    ['save 1 2\ninclude none*\nsave 3 4\nsave 5 6', '5 6'],
  ])('%j gives the points %j', (text, points) => {
    expect(read(text).directives).toEqual([['save', points]]);
  });

  it('numbers the lines of each file apart', () => {
    const { faults } = read('hz 1\n\ninclude other', { other: 'hz 2\nhz x' });
    expect(faults).toMatchObject([{ line: { number: 2, source: 'other' } }]);
  });

  it('ends a loop', () => {
    const { faults } = read('include self', { self: 'include self\ninclude self' });
    expect(faults[0].reason).toMatch(/Is there a loop/);
  });
});

it('has summaries only of directives that exist', () => {
  const others = [...DIRECTIVE_SUMMARIES.keys()].filter((name) => OPTION_NAMES.get(name) !== name);
  expect(others).toEqual(['include', 'rename-command', 'user']);
});
