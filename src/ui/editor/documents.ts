import type { Bytes } from '../../engine/base/bytes';
import { spellArgument } from '../../engine/protocol/split-arguments';
import type { Session } from '../state/session';
import { isText, type Persisted, persisted } from '../storage/persisted';
import { type Mode, showEditor } from './mode';

/**
 * `keys` and `args` are written as in the console: separated by spaces, and quoted where need be. `confBase` is the
 * server's redis.conf as the editor last saw it.
 */
export type Documents = Record<Mode | 'keys' | 'args' | 'confBase', Persisted<string>>;

const SAMPLE_COMMANDS = `SET user:1:name Ada EX 60
ZADD scores 90 ada 72 bob
ZRANGE scores 0 -1 WITHSCORES
`;

const SAMPLE_LUA = `local count = redis.call('INCR', KEYS[1])
if count == 1 then
  redis.call('EXPIRE', KEYS[1], ARGV[1])
end
return count
`;

function storedDocuments(place: string): Documents {
  return {
    commands: persisted(`${place}.commands`, SAMPLE_COMMANDS, isText),
    lua: persisted(`${place}.lua`, SAMPLE_LUA, isText),
    conf: persisted(`${place}.conf`, '', isText),
    confBase: persisted(`${place}.conf-base`, '', isText),
    keys: persisted(`${place}.keys`, 'visits', isText),
    args: persisted(`${place}.args`, '60', isText),
  };
}

const OWN = storedDocuments('editor');
const BORROWED = storedDocuments('lesson-editor');

/** Lessons put their scripts in the editor, so the sandbox's text is kept apart from theirs. */
export function documentsOf(session: Session): Documents {
  return session.id === 'sandbox' ? OWN : BORROWED;
}

export interface LuaScript {
  source: string;
  keys: readonly Bytes[];
  args: readonly Bytes[];
}

export function openLua(session: Session, { source, keys, args }: LuaScript): void {
  const documents = documentsOf(session);
  documents.lua.set(source);
  documents.keys.set(keys.map(spellArgument).join(' '));
  documents.args.set(args.map(spellArgument).join(' '));
  showEditor(session, 'lua');
}
