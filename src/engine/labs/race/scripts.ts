/** The Lua that programs name in their EVALs, as it is until the learner edits it. */
export const SCRIPTS = {
  'release.lua': `if redis.call('GET', KEYS[1]) == ARGV[1] then
  return redis.call('DEL', KEYS[1])
end
return 0`,

  'renew.lua': `if redis.call('GET', KEYS[1]) == ARGV[1] then
  return redis.call('PEXPIRE', KEYS[1], ARGV[2])
end
return 0`,

  'enter.lua': `local isFree = redis.call('EXISTS', KEYS[1]) == 0
if isFree or redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then
  local depth = redis.call('HINCRBY', KEYS[1], ARGV[1], 1)
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
  return depth
end
return 0`,

  'leave.lua': `if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
  return 0
end
if redis.call('HINCRBY', KEYS[1], ARGV[1], -1) == 0 then
  redis.call('DEL', KEYS[1])
end
return 1`,

  'acquire.lua': `if redis.call('SET', KEYS[1], ARGV[1], 'NX', 'PX', ARGV[2]) then
  return redis.call('INCR', KEYS[2])
end
return 0`,

  'fill.lua': `if redis.call('GET', KEYS[2]) == ARGV[1] then
  redis.call('SET', KEYS[1], ARGV[2])
  return redis.call('DEL', KEYS[2])
end
return 0`,

  'swap.lua': `if redis.call('GET', KEYS[2]) ~= ARGV[2] then
  return 0
end
redis.call('SET', KEYS[1], ARGV[1])
redis.call('INCR', KEYS[2])
return 1`,

  'newer.lua': `local stored = tonumber(redis.call('GET', KEYS[2]))
if tonumber(ARGV[2]) <= stored then
  return 0
end
redis.call('MSET', KEYS[1], ARGV[1], KEYS[2], ARGV[2])
return 1`,
};

export type ScriptName = keyof typeof SCRIPTS;
export type Scripts = Readonly<Record<ScriptName, string>>;

export const SCRIPT_NAMES = Object.keys(SCRIPTS) as ScriptName[];
