import { declareGroup } from '../declaration';

export const PUBSUB_COMMANDS = declareGroup('pubsub', {
  psubscribe: {
    arity: -2,
    since: '2.0.0',
    flags: ['pubsub', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: 'pattern...',
  },
  publish: {
    arity: 3,
    since: '2.0.0',
    flags: ['pubsub', 'loading', 'stale', 'fast', 'may_replicate', 'sentinel'],
    grammar: 'channel message',
  },
  pubsub: { arity: -2, since: '2.8.0', flags: [] },
  'pubsub|channels': {
    arity: -2,
    since: '2.8.0',
    flags: ['pubsub', 'loading', 'stale'],
    grammar: '[pattern]',
  },
  'pubsub|help': { arity: 2, since: '6.2.0', flags: ['loading', 'stale'] },
  'pubsub|numpat': { arity: 2, since: '2.8.0', flags: ['pubsub', 'loading', 'stale'] },
  'pubsub|numsub': {
    arity: -2,
    since: '2.8.0',
    flags: ['pubsub', 'loading', 'stale'],
    grammar: '[channel]...',
  },
  'pubsub|shardchannels': {
    arity: -2,
    since: '7.0.0',
    flags: ['pubsub', 'loading', 'stale'],
    grammar: '[pattern]',
  },
  'pubsub|shardnumsub': {
    arity: -2,
    since: '7.0.0',
    flags: ['pubsub', 'loading', 'stale'],
    grammar: '[shardchannel]...',
  },
  punsubscribe: {
    arity: -1,
    since: '2.0.0',
    flags: ['pubsub', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: '[pattern]...',
  },
  spublish: {
    arity: 3,
    since: '7.0.0',
    flags: ['pubsub', 'loading', 'stale', 'fast', 'may_replicate'],
    grammar: 'shardchannel message',
    keys: '1 not_key',
  },
  ssubscribe: {
    arity: -2,
    since: '7.0.0',
    flags: ['pubsub', 'noscript', 'loading', 'stale'],
    grammar: 'shardchannel...',
    keys: '1..-1 not_key',
  },
  subscribe: {
    arity: -2,
    since: '2.0.0',
    flags: ['pubsub', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: 'channel...',
  },
  sunsubscribe: {
    arity: -1,
    since: '7.0.0',
    flags: ['pubsub', 'noscript', 'loading', 'stale'],
    grammar: '[shardchannel]...',
    keys: '1..-1 not_key',
  },
  unsubscribe: {
    arity: -1,
    since: '2.0.0',
    flags: ['pubsub', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: '[channel]...',
  },
});
