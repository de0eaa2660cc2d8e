import type { Examples } from './example';

const READ_SCRIPT = `"return redis.call('GET', KEYS[1])"`;
const LOAD_READ = ['SET name Ada', `SCRIPT LOAD ${READ_SCRIPT}`];
const READ_SHA = 'd3c21d0c2b9ca22f82737626a27bcaf5d288f99f';
const LIBRARY = String.raw`FUNCTION LOAD "#!lua name=demo\nredis.register_function{function_name='twice', callback=function(keys, args) return 2 * args[1] end, flags={'no-writes'}}"`;
const NEWS = ['SUBSCRIBE news', '2> PUBLISH news hello'];
const SHARD_NEWS = ['SSUBSCRIBE news', '2> SPUBLISH news hello'];

export const CLIENT_AND_SERVER_EXAMPLES: Examples = {
  discard: ['MULTI', 'SET name Ada', 'DISCARD', 'GET name'],
  exec: ['SET from 10', 'MULTI', 'DECRBY from 3', 'INCRBY to 3', 'EXEC'],
  multi: ['MULTI', 'INCR n', '2> GET n', 'INCR n', 'EXEC'],
  unwatch: ['WATCH stock', '2> SET stock 5', 'UNWATCH', 'MULTI', 'DECR stock', 'EXEC'],
  watch: ['SET stock 1', 'WATCH stock', '2> DECR stock', 'MULTI', 'DECR stock', 'EXEC'],

  psubscribe: ['PSUBSCRIBE news.*', '2> PUBLISH news.sport goal'],
  publish: ['2> PUBLISH news unheard', ...NEWS],
  'pubsub|channels': ['SUBSCRIBE news sport', '2> PUBSUB CHANNELS n*'],
  'pubsub|numpat': ['PSUBSCRIBE news.*', '2> PUBSUB NUMPAT'],
  'pubsub|numsub': ['SUBSCRIBE news', '2> PUBSUB NUMSUB news sport'],
  'pubsub|shardchannels': ['SSUBSCRIBE news', '2> PUBSUB SHARDCHANNELS'],
  'pubsub|shardnumsub': ['SSUBSCRIBE news', '2> PUBSUB SHARDNUMSUB news'],
  punsubscribe: ['PSUBSCRIBE news.*', 'PUNSUBSCRIBE news.*'],
  spublish: SHARD_NEWS,
  ssubscribe: SHARD_NEWS,
  subscribe: NEWS,
  sunsubscribe: ['SSUBSCRIBE news', 'SUNSUBSCRIBE news'],
  unsubscribe: ['SUBSCRIBE news sport', 'UNSUBSCRIBE sport', '2> PUBLISH sport goal'],

  eval: [
    'SET lock token-1',
    `EVAL "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0" 1 lock token-1`,
  ],
  eval_ro: ['SET name Ada', `EVAL_RO ${READ_SCRIPT} 1 name`],
  evalsha: [...LOAD_READ, `EVALSHA ${READ_SHA} 1 name`],
  evalsha_ro: [...LOAD_READ, `EVALSHA_RO ${READ_SHA} 1 name`],
  fcall: [LIBRARY, 'FCALL twice 0 21'],
  fcall_ro: [LIBRARY, 'FCALL_RO twice 0 21'],
  'function|delete': [LIBRARY, 'FUNCTION DELETE demo', 'FUNCTION LIST'],
  'function|dump': [LIBRARY, 'FUNCTION DUMP'],
  'function|flush': [LIBRARY, 'FUNCTION FLUSH', 'FUNCTION LIST'],
  'function|list': [LIBRARY, 'FUNCTION LIST'],
  'function|load': [LIBRARY, 'FCALL twice 0 21'],
  'function|stats': [LIBRARY, 'FUNCTION STATS'],
  'script|exists': [`SCRIPT EXISTS ${READ_SHA}`, LOAD_READ[1], `SCRIPT EXISTS ${READ_SHA}`],
  'script|flush': [LOAD_READ[1], 'SCRIPT FLUSH', `SCRIPT EXISTS ${READ_SHA}`],
  'script|load': [...LOAD_READ, `EVALSHA ${READ_SHA} 1 name`],

  'acl|setuser': ['ACL SETUSER reader on >secret ~cache:* +get', 'ACL DRYRUN reader SET cache:1 x'],
  auth: ['ACL SETUSER ada on >secret +@all', 'AUTH ada secret', 'ACL WHOAMI'],
  'client|list': ['2> CLIENT SETNAME worker', 'CLIENT LIST'],
  'client|setname': ['CLIENT SETNAME worker', 'CLIENT GETNAME'],
  'client|tracking': ['HELLO 3', 'CLIENT TRACKING ON', 'GET name', '2> SET name Ada'],
  'config|get': ['CONFIG GET hash-max-listpack-*'],
  'config|set': ['CONFIG SET set-max-intset-entries 2', 'SADD ids 1 2 3', 'OBJECT ENCODING ids'],
  dbsize: ['MSET a 1 b 2', 'DBSIZE'],
  echo: ['ECHO "hello world"'],
  flushall: ['SET a 1', 'SELECT 1', 'SET b 2', 'FLUSHALL', 'INFO keyspace'],
  flushdb: ['SET a 1', 'SELECT 1', 'SET b 2', 'FLUSHDB', 'INFO keyspace'],
  hello: ['HELLO 3', 'HSET user name Ada', 'HGETALL user'],
  info: ['SET session abc EX 60', 'INFO keyspace'],
  'memory|usage': ['MSET n 42 word hello', 'MEMORY USAGE n', 'MEMORY USAGE word'],
  monitor: ['MONITOR', '2> SET name Ada'],
  ping: ['PING', 'PING hello'],
  select: ['SET name Ada', 'SELECT 1', 'GET name'],
  'slowlog|get': ['DEBUG SLEEP 0.05', 'SLOWLOG GET 1'],
  swapdb: ['SET name Ada', 'SWAPDB 0 1', 'GET name'],
  time: ['TIME'],
};
