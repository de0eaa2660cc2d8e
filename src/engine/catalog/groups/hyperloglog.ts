import { declareGroup } from '../declaration';

export const HYPERLOGLOG_COMMANDS = declareGroup('hyperloglog', {
  pfadd: {
    arity: -2,
    since: '2.8.9',
    flags: ['write', 'denyoom', 'fast'],
    grammar: 'key [element]...',
    keys: '1 RW insert',
  },
  pfcount: {
    arity: -2,
    since: '2.8.9',
    flags: ['readonly', 'may_replicate'],
    grammar: 'key...',
    keys: '1..-1 RW access',
  },
  pfdebug: {
    arity: 3,
    since: '2.8.9',
    flags: ['write', 'denyoom', 'admin'],
    grammar: '(GETREG | DECODE | ENCODING | TODENSE) key',
    keys: '2 RW access',
    internal: true,
  },
  pfmerge: {
    arity: -2,
    since: '2.8.9',
    flags: ['write', 'denyoom'],
    grammar: 'destkey:key [sourcekey:key]...',
    keys: '1 RW access insert; 2..-1 RO access',
  },
  pfselftest: { arity: 1, since: '2.8.9', flags: ['admin'], internal: true },
});
