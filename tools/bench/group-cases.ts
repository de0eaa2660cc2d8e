export interface GroupCase {
  name: string;
  /** The commands that add element `n`. Successive cases with the same `fill` share its data. */
  fill: (n: number) => string[];
  /** What is timed, on element `n`. It leaves the data at the size that it found. */
  commands: GroupCommands;
}

type GroupCommands = (n: number, size: number) => string[];

function group(fill: GroupCase['fill'], ...timed: GroupCommands[]): GroupCase[] {
  return timed.map((commands) => {
    const names = commands(0, 1).map((line) => line.split(' ')[0]);
    return { name: names.join(' + '), fill, commands };
  });
}

const place = (n: number): string => `${(n % 317) / 50} ${40 + Math.floor(n / 317) / 50}`;

export const GROUP_CASES: GroupCase[] = [
  ...group(
    (n) => [`SET k${n} ${n}`],
    (n) => [`SET k${n} ${n} EX 1000`],
    (n) => [`MGET k${n} k0 k1 missing`],
    (n) => [`INCRBY k${n} 100000`],
    (n) => [`INCRBYFLOAT k${n} 0.25`],
    (n) => [`EXPIRE k${n} 2000`, `TTL k${n}`],
    (n) => [`RENAME k${n} moved`, `RENAME moved k${n}`],
    (n) => [`SCAN ${n}`],
    () => ['KEYS *7'],
    (n) => ['MULTI', `GET k${n}`, 'EXEC'],
    (n) => [`PUBLISH channel${n} message`],
    (n) => [`EVAL return(redis.call('GET',KEYS[1])) 1 k${n}`],
  ),
  ...group(
    () => ['APPEND text 0123456789'],
    (n) => [`SETRANGE text ${n} abc`, `GETRANGE text ${n} ${n + 20}`],
    (n) => [`SETBIT text ${n} 1`, `GETBIT text ${n}`],
    (n) => [`BITFIELD text INCRBY u8 #${n} 1`],
    () => ['BITCOUNT text'],
    () => ['BITOP XOR result text text'],
  ),
  ...group(
    (n) => [`RPUSH list e${n}`],
    (n) => [`LPUSH list e${n}`, 'RPOP list'],
    (n) => [`LINDEX list ${n}`],
    () => ['LRANGE list 0 99'],
    () => ['LPOS list missing'],
    () => ['SORT list ALPHA LIMIT 0 10'],
    () => ['DUMP list'],
  ),
  ...group(
    (n) => [`HSET hash f${n} ${n}`],
    (n) => [`HSET hash f${n} ${n}`, `HGET hash f${n}`],
    () => ['HGETALL hash'],
  ),
  ...group(
    (n) => [`SADD set m${n}`, `SADD other m${2 * n}`],
    (n) => [`SREM set m${n}`, `SADD set m${n}`],
    () => ['SRANDMEMBER set 10'],
    () => ['SINTERSTORE result set other'],
  ),
  ...group(
    (n) => [`ZADD zset ${n} m${n}`, `ZADD other ${n} m${2 * n}`],
    (n) => [`ZINCRBY zset 3 m${n}`],
    (n) => [`ZRANK zset m${n}`],
    (n) => [`ZRANGEBYSCORE zset ${n} +inf WITHSCORES LIMIT 0 10`],
    () => ['ZUNIONSTORE result 2 zset other'],
  ),
  ...group(
    (n) => [`PFADD visitors v${n}`, `PFADD other w${n}`],
    (n) => [`PFADD visitors v${n}`],
    () => ['PFCOUNT visitors other'],
  ),
  ...group(
    (n) => [`GEOADD places ${place(n)} p${n}`],
    (n) => [`GEODIST places p0 p${n}`],
    (n) => [`GEOSEARCH places FROMLONLAT ${place(n)} BYRADIUS 10 km ASC`],
  ),
  ...group(
    (n) => [`XADD stream ${n + 1}-0 field value`],
    (n) => [`XRANGE stream ${n} + COUNT 10`],
    (_, size) => [`XADD stream MAXLEN ${size} * field value`],
  ),
];
