import { type Bytes, upToNul } from '../base/bytes';
import { CommandError, fail } from '../base/errors';
import { splitArguments } from '../protocol/split-arguments';

/** In the order in which FUNCTION LIST shows them. */
export const SCRIPT_FLAGS = [
  'no-writes',
  'allow-oom',
  'allow-stale',
  'no-cluster',
  'allow-cross-slot-keys',
] as const;

export type ScriptFlag = (typeof SCRIPT_FLAGS)[number];
export type ScriptFlags = ReadonlySet<ScriptFlag>;

export function flagNamed(name: Bytes | undefined): ScriptFlag | undefined {
  return SCRIPT_FLAGS.find((flag) => flag === name);
}

/** The code keeps the first line's break, so that line numbers stay right. */
function splitShebang(source: Bytes, ifUnended: Bytes, ifUnbalanced: Bytes): { words: Bytes[]; code: Bytes } {
  const end = upToNul(source).indexOf('\n');
  if (end < 0) fail(ifUnended);
  return { words: splitArguments(source.slice(0, end)) ?? fail(ifUnbalanced), code: source.slice(end) };
}

/** A script without a `#!lua` line has null for flags, and runs by the rules from before Redis 7. */
export function parseScript(source: Bytes): { flags: ScriptFlags | null; code: Bytes } {
  if (!source.startsWith('#!')) return { flags: null, code: source };
  const { words, code } = splitShebang(
    source,
    'ERR Invalid script shebang',
    'ERR Invalid engine in script shebang',
  );
  const [engine, ...options] = words;
  if (engine !== '#!lua') fail(`ERR Unexpected engine in script shebang: ${engine}`);
  const flags = options.flatMap((option) => {
    if (!option.startsWith('flags=')) fail(`ERR Unknown lua shebang option: ${option}`);
    const names = option === 'flags=' ? [] : option.slice('flags='.length).split(',');
    return names.map((name) => flagNamed(name) ?? fail(`ERR Unexpected flag in script shebang: ${name}`));
  });
  return { flags: new Set(flags), code };
}

/** A faulty shebang declares nothing. It is reported when the script is compiled. */
export function declaredFlagsOf(source: Bytes): ScriptFlags | null {
  try {
    return parseScript(source).flags;
  } catch (error) {
    if (error instanceof CommandError) return null;
    throw error;
  }
}

export const BAD_NAME =
  'ERR Library names can only contain letters, numbers, or underscores(_) and must be at least one character long';

export function isValidName(name: Bytes): boolean {
  return /^\w+$/.test(name);
}

export function parseLibrary(source: Bytes): { name: Bytes; code: Bytes } {
  if (!source.startsWith('#!')) fail('ERR Missing library metadata');
  const invalid = 'ERR Invalid library metadata';
  const { words, code } = splitShebang(source, invalid, invalid);
  let name: Bytes | undefined;
  for (const option of words.slice(1)) {
    if (!/^name=/i.test(option)) fail(`ERR Invalid metadata value given: ${option}`);
    if (name !== undefined) fail('ERR Invalid metadata value, name argument was given multiple times');
    name = option.slice('name='.length);
  }
  if (name === undefined) fail('ERR Library name was not given');
  if (!isValidName(name)) fail(BAD_NAME);
  const engine = words[0].slice('#!'.length);
  if (engine.toLowerCase() !== 'lua') fail(`ERR Engine '${engine}' not found`);
  return { name, code };
}
