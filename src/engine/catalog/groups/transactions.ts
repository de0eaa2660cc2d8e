import { declareGroup } from '../declaration';

export const TRANSACTIONS_COMMANDS = declareGroup('transactions', {
  discard: { arity: 1, since: '2.0.0', flags: ['noscript', 'loading', 'stale', 'fast', 'allow_busy'] },
  exec: { arity: 1, since: '1.2.0', flags: ['noscript', 'loading', 'stale', 'skip_slowlog'] },
  multi: { arity: 1, since: '1.2.0', flags: ['noscript', 'loading', 'stale', 'fast', 'allow_busy'] },
  unwatch: { arity: 1, since: '2.2.0', flags: ['noscript', 'loading', 'stale', 'fast', 'allow_busy'] },
  watch: {
    arity: -2,
    since: '2.2.0',
    flags: ['noscript', 'loading', 'stale', 'fast', 'allow_busy'],
    grammar: 'key...',
    keys: '1..-1 RO',
  },
});
