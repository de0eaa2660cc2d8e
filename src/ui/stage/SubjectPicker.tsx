import { type ReactNode, useEffect, useRef, useState } from 'react';
import { bytesFromText } from '../../engine/base/bytes';
import type { Subject } from '../../engine/frames/subject';
import type { KeySummary } from '../../engine/world/query';
import { defineMessages, useMessages } from '../i18n';
import { usePlayerState, useSession, useSessionState } from '../state/hooks';
import type { SubjectChoice } from '../views/definition';
import { keyLabel, useWorld } from '../views/kit';
import { viewNamed } from '../views/lookup';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import styles from './SubjectPicker.module.css';

const messages = defineMessages({
  en: {
    showing: 'Showing',
    choose: 'choose a key',
    dicts: { keyspace: 'keyspace', expires: 'expires' },
    dictDetails: { keyspace: 'every key', expires: 'keys with a TTL' },
    prefix: 'Key starts with…',
    noKeys: 'No key that this view can show.',
    more: 'There are more: type the start of a key.',
  },
  zh: {
    showing: '查看',
    choose: '选择一个键',
    dicts: { keyspace: '键空间', expires: '过期字典' },
    dictDetails: { keyspace: '所有的键', expires: '设置了 TTL 的键' },
    prefix: '键的前缀…',
    noKeys: '没有能在这个视图里显示的键。',
    more: '还有更多，输入前缀可以缩小范围。',
  },
});

const LISTED_KEYS = 40;

function Choices({
  choice,
  onChoose,
}: {
  choice: SubjectChoice;
  onChoose: (subject: Subject) => void;
}): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const db = useSessionState((state) => state.status.db);
  const [prefix, setPrefix] = useState('');
  const [keys, setKeys] = useState<KeySummary[] | null>(null);
  useEffect(() => {
    if (!choice.keys) return;
    const filter = {
      prefix: bytesFromText(prefix),
      encodings: choice.keys.encodings,
      limit: LISTED_KEYS + 1,
    };
    void session.keys(filter).then(setKeys);
  }, [session, choice, prefix]);

  return (
    <div className={styles.menu} tabIndex={-1}>
      {choice.dicts.map((kind) => (
        <button key={kind} onClick={() => onChoose({ kind, db })}>
          {text.dicts[kind]} <small>{text.dictDetails[kind]}</small>
        </button>
      ))}
      {choice.keys && (
        <input
          aria-label={text.prefix}
          placeholder={text.prefix}
          value={prefix}
          onChange={(event) => setPrefix(event.target.value)}
        />
      )}
      {keys?.slice(0, LISTED_KEYS).map(({ key, type, encoding }) => (
        <button key={key} onClick={() => onChoose({ kind: 'value', db, key })}>
          <code>{keyLabel(key, 22)}</code>{' '}
          <small>
            {type} · {encoding}
          </small>
        </button>
      ))}
      {keys?.length === 0 && <p>{text.noKeys}</p>}
      {keys && keys.length > LISTED_KEYS && <p>{text.more}</p>}
    </div>
  );
}

/** Chooses which structure the view shows: one of the database's dicts, or a key's value. */
export function SubjectPicker(): ReactNode {
  const text = useMessages(messages);
  const world = useWorld();
  const choice = usePlayerState((state) => viewNamed(state.focus.view).subjects);
  const subject = usePlayerState((state) => state.scene?.subject);
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  if (!choice || (!choice.keys && choice.dicts.length < 2)) return null;

  const close = (): void => {
    setOpen(false);
    opener.current?.focus();
  };
  const choose = (chosen: Subject): void => {
    close();
    world.chooseSubject(chosen);
  };
  return (
    <div
      className={styles.picker}
      onBlur={(event) => setOpen(open && event.currentTarget.contains(event.relatedTarget))}
      onKeyDown={(event) => event.key === 'Escape' && close()}
    >
      <Button
        ref={opener}
        variant="quiet"
        aria-expanded={open}
        onClick={() => (open ? close() : setOpen(true))}
      >
        {text.showing}{' '}
        <strong>
          {!subject && text.choose}
          {subject &&
            (subject.kind === 'value' ? <code>{keyLabel(subject.key, 16)}</code> : text.dicts[subject.kind])}
          {subject && subject.db !== 0 && ` [${subject.db}]`}
        </strong>
        <Icon name="down" />
      </Button>
      {open && <Choices choice={choice} onChoose={choose} />}
    </div>
  );
}
