import { type ReactNode, useState } from 'react';
import type { ScriptPicture } from '../../../engine/labs/race/picture';
import { useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import { MESSAGES } from './messages';
import styles from './Race.module.css';

const FEWEST_ROWS = 4;
const DRAFT_ROWS = 8;
const MOST_ROWS = 12;
/** What a Chinese input method or a word processor makes of Lua's punctuation. Lua names only its first byte. */
const TYPOGRAPHIC = /[‘’“”【】\u00a0\u3000\uff01-\uff5e]/;

interface ScriptEditorProps {
  script: ScriptPicture;
  mostCharacters: number;
  onApply(source: string): void;
}

export function ScriptEditor({
  script: { name, source, original, error, isDraft },
  mostCharacters,
  onApply,
}: ScriptEditorProps): ReactNode {
  const text = useMessages(MESSAGES);
  const [typed, setTyped] = useState({ over: source, draft: source });
  if (typed.over !== source) setTyped({ over: source, draft: source });
  const { draft } = typed;
  const isTooLong = draft.length > mostCharacters;
  const apply = (code: string): void => {
    setTyped({ over: source, draft: code });
    if (code !== source && code.length <= mostCharacters) onApply(code);
  };

  return (
    <div className={styles.script}>
      <div className={styles.row}>
        <code>{name}</code>
        {source !== original && !isDraft && <small>{text.edited}</small>}
        <Button aria-disabled={draft === source || isTooLong} onClick={() => apply(draft)}>
          {text.apply}
        </Button>
        <Button
          variant="quiet"
          aria-disabled={draft === original && source === original}
          onClick={() => apply(original)}
        >
          {text.restore}
        </Button>
      </div>
      <textarea
        aria-label={text.script(name)}
        aria-invalid={error !== null || isTooLong}
        value={draft}
        rows={Math.min(Math.max(draft.split('\n').length, isDraft ? DRAFT_ROWS : FEWEST_ROWS), MOST_ROWS)}
        wrap={isDraft ? 'soft' : 'off'}
        spellCheck={false}
        autoCapitalize="off"
        onChange={({ target }) => setTyped({ over: source, draft: target.value })}
      />
      {draft !== source && <small>{text.unapplied}</small>}
      {(isTooLong || error !== null) && (
        <p role="alert">{isTooLong ? text.tooLong(mostCharacters) : error}</p>
      )}
      {error !== null && TYPOGRAPHIC.test(source) && <p>{text.typographic}</p>}
    </div>
  );
}
