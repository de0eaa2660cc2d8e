import { declareGroup } from '../declaration';

export const CONNECTION_COMMANDS = declareGroup('connection', {
  auth: {
    arity: -2,
    since: '1.0.0',
    flags: ['noscript', 'loading', 'stale', 'fast', 'no_auth', 'allow_busy', 'sentinel'],
    grammar: '[username] password',
  },
  client: { arity: -2, since: '2.4.0', flags: ['sentinel'], categories: [] },
  'client|caching': {
    arity: 3,
    since: '6.0.0',
    flags: ['noscript', 'loading', 'stale', 'sentinel'],
    grammar: '(YES | NO)',
  },
  'client|getname': { arity: 2, since: '2.6.9', flags: ['noscript', 'loading', 'stale', 'sentinel'] },
  'client|getredir': { arity: 2, since: '6.0.0', flags: ['noscript', 'loading', 'stale', 'sentinel'] },
  'client|help': { arity: 2, since: '5.0.0', flags: ['loading', 'stale', 'sentinel'] },
  'client|id': { arity: 2, since: '5.0.0', flags: ['noscript', 'loading', 'stale', 'sentinel'] },
  'client|info': {
    arity: 2,
    since: '6.2.0',
    flags: ['noscript', 'loading', 'stale', 'sentinel'],
    tips: ['nondeterministic_output'],
  },
  'client|kill': {
    arity: -3,
    since: '2.4.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar:
      '(address | (ID client-id:int | TYPE (NORMAL | MASTER | SLAVE | REPLICA | PUBSUB) | USER username | ADDR address | LADDR address | SKIPME (YES | NO))...)',
  },
  'client|list': {
    arity: -2,
    since: '2.4.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: '[TYPE (NORMAL | MASTER | REPLICA | PUBSUB)] [ID client-id:int...]',
    tips: ['nondeterministic_output'],
  },
  'client|no-evict': {
    arity: 3,
    since: '7.0.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: '(ON | OFF)',
  },
  'client|pause': {
    arity: -3,
    since: '2.9.50',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: 'timeout:int [WRITE | ALL]',
  },
  'client|reply': {
    arity: 3,
    since: '3.2.0',
    flags: ['noscript', 'loading', 'stale', 'sentinel'],
    grammar: '(ON | OFF | SKIP)',
  },
  'client|setname': {
    arity: 3,
    since: '2.6.9',
    flags: ['noscript', 'loading', 'stale', 'sentinel'],
    grammar: 'connection-name',
  },
  'client|tracking': {
    arity: -3,
    since: '6.0.0',
    flags: ['noscript', 'loading', 'stale', 'sentinel'],
    grammar: '(ON | OFF) [REDIRECT client-id:int] [PREFIX prefix]... [BCAST] [OPTIN] [OPTOUT] [NOLOOP]',
  },
  'client|trackinginfo': { arity: 2, since: '6.2.0', flags: ['noscript', 'loading', 'stale', 'sentinel'] },
  'client|unblock': {
    arity: -3,
    since: '5.0.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
    grammar: 'client-id:int [TIMEOUT | ERROR]',
  },
  'client|unpause': {
    arity: 2,
    since: '6.2.0',
    flags: ['admin', 'noscript', 'loading', 'stale', 'sentinel'],
  },
  echo: { arity: 2, since: '1.0.0', flags: ['loading', 'stale', 'fast'], grammar: 'message' },
  hello: {
    arity: -1,
    since: '6.0.0',
    flags: ['noscript', 'loading', 'stale', 'fast', 'no_auth', 'allow_busy', 'sentinel'],
    grammar: '[protover:int [AUTH username password] [SETNAME clientname]]',
  },
  ping: {
    arity: -1,
    since: '1.0.0',
    flags: ['fast', 'sentinel'],
    grammar: '[message]',
    tips: ['request_policy:all_shards', 'response_policy:all_succeeded'],
  },
  quit: {
    arity: -1,
    since: '1.0.0',
    flags: ['noscript', 'loading', 'stale', 'fast', 'no_auth', 'allow_busy'],
  },
  reset: {
    arity: 1,
    since: '6.2.0',
    flags: ['noscript', 'loading', 'stale', 'fast', 'no_auth', 'allow_busy'],
  },
  select: { arity: 2, since: '1.0.0', flags: ['loading', 'stale', 'fast'], grammar: 'index:int' },
});
