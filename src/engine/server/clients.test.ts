import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../base/random';
import { WorkCounter } from '../base/work';
import { COMMANDS } from '../catalog/commands';
import { ACL_CATEGORIES } from '../catalog/declaration';
import { createRedis } from '../redis';
import { Call } from './call';
import { Connection } from './connection';
import { run, runScript } from './run';

// What recorded cases cannot hold: ids, addresses and times, and sockets that are slow.

function start(directives: Record<string, string> = {}) {
  let now = 1_800_000_000_000_000;
  const host = {
    nowMicros: () => now,
    random: new Random(1),
    work: new WorkCounter(),
    capacityBytes: 2 ** 30,
  };
  const server = createRedis(host, { directives: Object.entries(directives) });
  let port = 5000;

  function connect({ reads = true } = {}) {
    let received = '';
    const socket = {
      address: `127.0.0.1:${++port}`,
      state: 'open',
      unsentBytes: 0,
      write: (bytes: string) => (reads ? (received += bytes) : (socket.unsentBytes += bytes.length)),
      end: () => (socket.state = 'ended'),
      abort: () => (socket.state = 'aborted'),
    };
    const connection = new Connection(server, socket);
    /** Returns what has arrived since the last call, with each line break as a space. */
    function send(...lines: string[]) {
      connection.receive(lines.map((line) => `${line}\r\n`).join(''));
      server.beforeSleep();
      const text = received.replaceAll('\r\n', ' ').trim();
      received = '';
      return text;
    }
    return { socket, connection, client: connection.client, send };
  }

  function wait(ms: number) {
    for (const end = now + ms * 1000; now < end; now += 10_000) {
      server.timers.runDue();
      server.beforeSleep();
    }
  }
  return { server, connect, wait };
}

describe('CLIENT', () => {
  test('INFO and LIST describe each connection', () => {
    const { connect, wait } = start();
    const [one, two] = [connect(), connect()];
    two.send(
      'HELLO 3 SETNAME two',
      'SELECT 4',
      'PSUBSCRIBE a b',
      'CLIENT TRACKING ON BCAST',
      'MULTI',
      'GET k',
    );
    wait(3000);
    expect(one.send('CLIENT INFO')).toMatch(
      'id=1 addr=127.0.0.1:5001 laddr=127.0.0.1:6379 fd=8 name= age=3 idle=0 flags=N db=0 sub=0 psub=0 ssub=0 ' +
        'multi=-1 qbuf=26 qbuf-free=20448 argv-mem=10 multi-mem=0 rbs=16384 rbp=16384 obl=0 oll=0 omem=0 ' +
        'tot-mem=37658 events=r cmd=client|info user=default redir=-1 resp=2',
    );
    expect(one.send('CLIENT LIST ID 2')).toMatch(
      /fd=9 name=two age=3 idle=3 flags=PxtB db=4 sub=0 psub=2 ssub=0 multi=1 .* cmd=get .* redir=0 resp=3/,
    );
  });

  test('KILL finds a client by id or address, and answers before it closes its own', () => {
    const { connect } = start();
    const [one, two, three] = [connect(), connect(), connect()];
    expect(one.send('CLIENT KILL ID 2', 'CLIENT KILL 127.0.0.1:5003')).toBe(':1 +OK');
    expect(one.send('CLIENT KILL 127.0.0.1:5001', 'PING')).toBe('+OK');
    expect([one, two, three].map(({ socket }) => socket.state)).toEqual(['ended', 'aborted', 'aborted']);
  });
});

describe('a blocked client', () => {
  test('is released by CLIENT UNBLOCK, and then its pipeline goes on', () => {
    const { connect } = start();
    const [admin, waiter] = [connect(), connect()];
    waiter.send('BLPOP a 0', 'BLPOP b 0', 'PING');
    expect(admin.send('CLIENT LIST ID 2')).toMatch('flags=b');
    expect([admin.send('CLIENT UNBLOCK 2'), waiter.send()]).toEqual([':1', '*-1']);
    expect(admin.send('CLIENT UNBLOCK 2 ERROR', 'CLIENT UNBLOCK 2')).toBe(':1 :0');
    expect(waiter.send()).toBe('-UNBLOCKED client unblocked via CLIENT UNBLOCK +PONG');
  });

  test('is served after the whole transaction, and propagated after it', () => {
    const { server, connect } = start();
    const propagated: string[] = [];
    server.hooks.propagate.push((_db, argv) => propagated.push(argv.join(' ')));
    connect().send('BLPOP a 0');
    connect().send('MULTI', 'RPUSH a x', 'GET b', 'SET b 1', 'EXEC', 'MULTI', 'SET b 2', 'EXEC');
    expect(propagated).toEqual(['MULTI', 'RPUSH a x', 'SET b 1', 'EXEC', 'LPOP a', 'SET b 2']);
  });
});

test('MONITOR shows transactions in order, hides passwords and leaves out administration', () => {
  const { connect } = start();
  const [monitor, other] = [connect(), connect()];
  monitor.send('MONITOR');
  other.send(
    'SELECT 2',
    'MULTI',
    'SET k "a\\n"',
    'CONFIG GET port',
    'EXEC',
    'AUTH u p',
    'HELLO 2 AUTH u p',
    'GET',
  );
  expect(monitor.send().split(/ ?\+1800000000\.000000 \[2 127\.0\.0\.1:5002\] /)).toEqual([
    '',
    '"SELECT" "2"',
    '"MULTI"',
    '"SET" "k" "a\\n"',
    '"EXEC"',
    '"AUTH" "(redacted)" "(redacted)"',
    '"HELLO" "2" "AUTH" "(redacted)" "(redacted)"',
  ]);
});

test("a script's commands run as its client, come from lua and are held to its rights", () => {
  const { server, connect } = start();
  const [monitor, { client, send }] = [connect(), connect()];
  send('ACL SETUSER ann on nopass +@all ~a', 'AUTH ann x');
  monitor.send('MONITOR');
  const callOf = (...argv: string[]) => new Call(server, client, server.commands.calledBy(argv)!, argv);
  const denial = runScript(callOf('EVAL', 'body', '0'), () => {
    run(callOf('SELECT', '1'));
    expect(client.mayBlock).toBe(false);
    return server.acl.check(client, server.commands.named('get')!, ['GET', 'b'], 'script');
  });
  expect(denial).toMatch("ERR The user executing the script can't access at least one of the keys");
  expect(server.acl.log).toMatchObject([{ context: 'lua', reason: 'key', object: 'b', username: 'ann' }]);
  expect(monitor.send()).toMatch(/5002\] "EVAL" "body" "0" \S+ \[1 lua\] "SELECT" "1"$/);
  expect(client.db.id).toBe(0);
});

describe('tracking', () => {
  test('REDIRECT reaches a RESP2 subscriber, and says when it has gone', () => {
    const { connect } = start();
    const [listener, reader] = [connect(), connect()];
    listener.send('SUBSCRIBE __redis__:invalidate');
    reader.send('HELLO 3', 'CLIENT TRACKING ON REDIRECT 1', 'MGET a b', 'SET a 1');
    expect(listener.send()).toBe('*3 $7 message $20 __redis__:invalidate *1 $1 a');
    listener.connection.hangUp();
    expect(reader.send('SET b 1')).toBe('+OK >2 $21 tracking-redir-broken :1');
    expect(reader.send('CLIENT TRACKINGINFO')).toMatch('broken_redirect');
  });

  test('a full table invalidates keys that have not changed', () => {
    const reader = start({ 'tracking-table-max-keys': '2' }).connect();
    reader.send('HELLO 3', 'CLIENT TRACKING ON', 'MGET a b c d e');
    const answer = reader.send('INFO stats');
    expect(answer.match(/invalidate/g)).toHaveLength(3);
    expect(answer).toMatch('tracking_total_keys:2 tracking_total_items:2');
  });
});

describe('ACL', () => {
  test('the log counts a repeated denial for a minute, and keeps to its length', () => {
    const { server, connect, wait } = start({ 'acllog-max-len': '3' });
    const { send } = connect();
    const logged = () => server.acl.log.map(({ count, context, object }) => `${count} ${context} ${object}`);
    send(
      'ACL SETUSER ann on nopass +multi +discard',
      'AUTH ann x',
      'GET a',
      'MULTI',
      'GET a',
      'DISCARD',
      'GET b',
    );
    expect(logged()).toEqual(['2 toplevel get', '1 multi get']);
    wait(61_000);
    send('GET a', 'AUTH nobody x');
    expect(logged()).toEqual(['1 toplevel AUTH', '1 toplevel get', '2 toplevel get']);
  });

  test("a user's description makes a user with the same rights", () => {
    const { acl } = start().server;
    const names = [...COMMANDS.map(({ name }) => name), ...ACL_CATEGORIES.map((name) => `@${name}`)];
    const name = fc.oneof(
      fc.constantFrom(...names),
      fc.constantFrom(...names.slice(COMMANDS.length), '@all'),
    );
    const rule = fc.tuple(fc.constantFrom('+', '-'), name).map((parts) => parts.join(''));
    const allowedTo = (rules: string[]) => {
      const user = acl.setUser('u', ['reset', '~*', '&*', ...rules]);
      return COMMANDS.filter((command) => user.check(command, [command.name]) === null);
    };
    const property = fc.property(fc.array(rule), (rules) => {
      const allowed = allowedTo(rules);
      expect(allowedTo(acl.users.get('u')!.describe().split(' ').slice(2))).toEqual(allowed);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('limits', () => {
  test('a connection beyond maxclients is turned away', () => {
    const { connect } = start({ maxclients: '1' });
    const [first, second] = [connect(), connect()];
    expect([second.send('PING'), second.socket.state]).toEqual([
      '-ERR max number of clients reached',
      'ended',
    ]);
    expect(first.send('INFO')).toMatch(/connected_clients:1 .* rejected_connections:1 /);
  });

  test('a subscriber that does not read is dropped at the hard limit, or after a while at the soft one', () => {
    const { connect, wait } = start({ 'client-output-buffer-limit': 'pubsub 200kb 50kb 5' });
    const [publisher, flooded, behind] = [connect(), connect({ reads: false }), connect({ reads: false })];
    const publish = (channel: string, count: number) =>
      publisher.send(...Array<string>(count).fill(`PUBLISH ${channel} ${'x'.repeat(10_000)}`));
    flooded.send('SUBSCRIBE a');
    behind.send('SUBSCRIBE b');
    expect(publish('a', 30)).toMatch(/^(:1 ){23}:0/);
    publish('b', 10);
    wait(5000);
    expect([flooded.socket.state, behind.socket.state]).toEqual(['aborted', 'open']);
    wait(1200);
    expect(behind.socket.state).toBe('aborted');
  });

  test('the requests of a waiting client are bounded, with or without a socket', () => {
    const { server, connect } = start({ 'client-query-buffer-limit': '1mb' });
    const [socketed, direct] = [connect(), connect()];
    const value = 'x'.repeat(60_000);
    const sendMany = (count: number) => {
      for (let index = 0; index < count; index++) {
        socketed.send(`SET k ${value}`);
        server.execute(direct.client, ['SET', 'k', value]);
      }
      return [socketed.client.isClosed, direct.client.isClosed];
    };
    socketed.send('CLIENT PAUSE 1000 WRITE');
    expect(sendMany(17)).toEqual([false, false]);
    expect(sendMany(2)).toEqual([true, true]);
    expect(server.blocking.postponed.size).toBe(0);
  });
});
