import { declareGroup } from '../declaration';

export const ACL_COMMANDS = declareGroup('server', {
  acl: { arity: -2, since: '6.0.0', flags: ['sentinel'] },
  'acl|cat': {
    arity: -2,
    since: '6.0.0',
    flags: ['noscript', 'loading', 'stale', 'sentinel'],
    grammar: '[categoryname]',
  },
  'acl|deluser': {
    arity: -3,
    since: '6.0.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: 'username...',
  },
  'acl|dryrun': {
    arity: -4,
    since: '7.0.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: 'username command [arg]...',
  },
  'acl|genpass': {
    arity: -2,
    since: '6.0.0',
    flags: ['noscript', 'loading', 'stale', 'sentinel'],
    grammar: '[bits:int]',
  },
  'acl|getuser': {
    arity: 3,
    since: '6.0.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: 'username',
  },
  'acl|help': { arity: 2, since: '6.0.0', flags: ['loading', 'stale', 'sentinel'] },
  'acl|list': { arity: 2, since: '6.0.0', flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'] },
  'acl|load': { arity: 2, since: '6.0.0', flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'] },
  'acl|log': {
    arity: -2,
    since: '6.0.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: '[count:int | RESET]',
  },
  'acl|save': { arity: 2, since: '6.0.0', flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'] },
  'acl|setuser': {
    arity: -3,
    since: '6.0.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: 'username [rule]...',
  },
  'acl|users': { arity: 2, since: '6.0.0', flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'] },
  'acl|whoami': { arity: 2, since: '6.0.0', flags: ['noscript', 'loading', 'stale', 'sentinel'] },
});
