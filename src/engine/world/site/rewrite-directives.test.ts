import { expect, test } from 'vitest';
import { Site } from './site';

test('what CONFIG SET and REPLICAOF changed survives a restart only after CONFIG REWRITE', () => {
  const site = new Site({ seed: 1 });
  site.commonDirectives = [['save', '900 1']];
  const node = site.addNode([
    ['replicaof', '10.0.0.9 6379'],
    ['maxmemory', '8mb'],
  ]);
  const change = (): unknown => {
    node.must('REPLICAOF', 'NO', 'ONE');
    node.must('CONFIG', 'SET', 'save', '60 5', 'min-replicas-to-write', '1', 'notify-keyspace-events', 'Ex');
    return node.must('CONFIG', 'GET', '*');
  };
  const atFirst = node.must('CONFIG', 'GET', '*');
  change();
  node.restart();
  expect(node.must('CONFIG', 'GET', '*')).toEqual(atFirst);

  const changed = change();
  node.must('CONFIG', 'REWRITE');
  node.restart();
  expect(node.must('CONFIG', 'GET', '*')).toEqual(changed);
  expect(changed).not.toEqual(atFirst);
});
