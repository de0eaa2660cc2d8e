import { declareGroup } from '../declaration';

export const BITMAP_COMMANDS = declareGroup('bitmap', {
  bitcount: {
    arity: -2,
    since: '2.6.0',
    flags: ['readonly'],
    grammar: 'key [start:int end:int [BYTE | BIT]]',
    keys: '1 RO access',
  },
  bitfield: {
    arity: -2,
    since: '3.2.0',
    flags: ['write', 'denyoom'],
    grammar:
      'key [GET encoding offset | SET encoding offset value:int | INCRBY encoding offset increment:int | OVERFLOW (WRAP | SAT | FAIL)]...',
    keys: '1 RW access update variable_flags',
  },
  bitfield_ro: {
    arity: -2,
    since: '6.0.0',
    flags: ['readonly', 'fast'],
    grammar: 'key [GET encoding offset]...',
    keys: '1 RO access',
  },
  bitop: {
    arity: -4,
    since: '2.6.0',
    flags: ['write', 'denyoom'],
    grammar: '(AND | OR | XOR | NOT) destkey:key key...',
    keys: '2 OW update; 3..-1 RO access',
  },
  bitpos: {
    arity: -3,
    since: '2.8.7',
    flags: ['readonly'],
    grammar: 'key bit:int [start:int [end:int [BYTE | BIT]]]',
    keys: '1 RO access',
  },
  getbit: {
    arity: 3,
    since: '2.2.0',
    flags: ['readonly', 'fast'],
    grammar: 'key offset:int',
    keys: '1 RO access',
  },
  setbit: {
    arity: 4,
    since: '2.2.0',
    flags: ['write', 'denyoom'],
    grammar: 'key offset:int value:int',
    keys: '1 RW access update',
  },
});
