import { describe, expect, it } from 'vitest';
import { OK, type Reply } from '../../protocol/reply';
import type { SiteClient } from './client';
import { MOST_NODES, Site } from './site';

function sent(client: SiteClient, ...argv: string[]): (Reply | undefined)[] {
  const replies: (Reply | undefined)[] = [];
  client.send(argv, (reply) => replies.push(reply));
  return replies;
}

function oneNode() {
  const site = new Site({ seed: 1 });
  const node = site.addNode();
  const client = site.connect(node);
  client.call('PING');
  return { site, node, client };
}

describe('a site', () => {
  it('answers after a round trip, and a pipeline after one too', () => {
    const { site, client } = oneNode();
    const startMs = site.elapsedMs;
    const replies = [sent(client, 'SET', 'a', '1'), sent(client, 'INCR', 'a')];
    expect(client.call('GET', 'a')).toBe('2');
    expect(replies).toEqual([[OK], [2]]);
    expect(site.elapsedMs - startMs).toBeCloseTo(0.5, 1);
  });

  it('lets the work of one node delay that node only', () => {
    const { site, client } = oneNode();
    const other = site.connect(site.addNode());
    const slow = sent(client, 'DEBUG', 'POPULATE', '20000');
    site.run(1);
    const behind = sent(site.connect(site.nodes[0]), 'PING');
    other.call('PING');
    expect([slow, behind]).toEqual([[], []]);
    site.run(100);
    expect([slow.length, behind.length]).toEqual([1, 1]);
  });

  it('holds data back in a partition, and delivers it in order on healing', () => {
    const { site, node, client } = oneNode();
    site.partition([node]);
    const first = sent(client, 'INCR', 'n');
    site.run(1000);
    const second = sent(client, 'INCR', 'n');
    site.run(1000);
    expect(node.call('GET', 'n')).toBeNull();
    site.heal();
    site.run(1);
    expect([first, second]).toEqual([[1], [2]]);
  });

  it('drops what a partition held if the link was closed meanwhile', () => {
    const { site, node, client } = oneNode();
    site.partition([node]);
    client.send(['SET', 'a', '1']);
    site.run(10);
    client.close();
    site.run(10);
    site.heal();
    site.run(10);
    expect(node.server.clients.size).toBe(0);
    expect(node.call('GET', 'a')).toBeNull();
  });

  it('resets the links of a killed process, and refuses new ones', () => {
    const { site, node, client } = oneNode();
    node.kill();
    const late = site.connect(node);
    site.run(1);
    expect([client.isClosed, late.isClosed, node.state]).toEqual([true, true, 'down']);
  });

  it('says nothing for a machine without power, until it is back and knows no such link', () => {
    const { site, node, client } = oneNode();
    node.cutPower();
    const replies = sent(client, 'PING');
    const stranger = site.connect('192.0.2.1:6379');
    site.run(5000);
    expect([replies, client.isClosed, stranger.isClosed]).toEqual([[], false, false]);
    node.restart();
    site.run(1);
    expect(replies).toEqual([undefined]);
  });

  it('keeps what a paused process is sent until it resumes', () => {
    const { site, node, client } = oneNode();
    node.pause();
    const replies = [sent(client, 'INCR', 'n'), sent(site.connect(node), 'INCR', 'n')];
    site.run(5000);
    expect(replies).toEqual([[], []]);
    node.resume();
    site.run(1);
    expect(replies).toEqual([[1], [2]]);
  });

  it('adds a delay each way', () => {
    const { site, node, client } = oneNode();
    site.delay(node, 40);
    const startMs = site.elapsedMs;
    client.call('PING');
    expect(site.elapsedMs - startMs).toBeCloseTo(80.5, 1);
  });

  it('delivers the last reply before the server hangs up', () => {
    const { site, client } = oneNode();
    expect(client.call('QUIT')).toEqual(OK);
    site.run(1);
    expect(client.isClosed).toBe(true);
  });

  it('passes on messages that nobody asked for', () => {
    const { site, node, client } = oneNode();
    const messages: Reply[] = [];
    client.onMessage = (message) => messages.push(message);
    client.call('SUBSCRIBE', 'news');
    node.call('PUBLISH', 'news', 'hello');
    site.run(1);
    expect(messages).toEqual([['message', 'news', 'hello']]);
  });

  it('leaves a node down, with the reason, if its directives are bad', () => {
    const { site, node } = oneNode();
    expect(node.restart([['maxmemory', 'lots']])).toBe(false);
    expect([node.state, node.startupError]).toEqual(['down', expect.stringContaining('maxmemory lots')]);
    expect(node.restart([['port', '7000']])).toBe(true);
    expect(site.connect('10.0.0.1:7000').call('DBSIZE')).toBe(0);
    const kinds = site.milestones.filter(({ source }) => source === 'process').map(({ kind }) => kind);
    expect(kinds).toEqual(['started', 'killed', 'start-failed', 'started']);
  });

  it('gives each process a run id of its own, the same for the same seed', () => {
    const runIds = (): string[] => {
      const site = new Site({ seed: 7 });
      return [site.addNode().server.runId, site.addNode().server.runId];
    };
    expect(runIds()).toEqual(runIds());
    expect(new Set(runIds()).size).toBe(2);
  });

  it('refuses one node too many', () => {
    const site = new Site({ seed: 1 });
    while (site.nodes.length < MOST_NODES) site.addIdleNode();
    expect(() => site.addNode()).toThrow('nodes must be between 1 and 16');
  });
});
