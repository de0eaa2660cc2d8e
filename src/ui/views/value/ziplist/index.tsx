import { type ReactNode, useMemo } from 'react';
import { useMessages } from '../../../i18n';
import { Button, command, Legend, useWorld } from '../../kit';
import { Diagram } from '../diagram/Diagram';
import styles from '../diagram/diagram.module.css';
import { Hint, Strip, WindowSlider } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import { FATES, layOutComparison } from './layout';
import { describe } from './sentences';
import { words } from './words';
import { ZiplistSwitch } from './ZiplistSwitch';

const EXAMPLE_KEY = 'example:cascade';
/** With a prevlen of one byte and a tag of two, its entry is as long as such a prevlen can describe. */
const BORDERLINE_BYTES = 250;

function CascadeExample({ db }: { db: number }): ReactNode {
  const text = useMessages(words);
  const { run, chooseSubject, offersExamples } = useWorld();
  if (!offersExamples) return null;
  const start = (): void => {
    chooseSubject({ kind: 'value', db, key: EXAMPLE_KEY });
    void run([
      command(`DEL ${EXAMPLE_KEY}`),
      command(
        `RPUSH ${EXAMPLE_KEY} ${[...'abcde'].map((letter) => letter.repeat(BORDERLINE_BYTES)).join(' ')}`,
      ),
      { kind: 'ziplist', db, key: EXAMPLE_KEY, isShown: true },
      command(`LPUSH ${EXAMPLE_KEY} ${'x'.repeat(BORDERLINE_BYTES + 1)}`),
    ]);
  };
  return (
    <Button className={styles.action} data-tip={text.cascadeTip} onClick={start}>
      {text.cascade}
    </Button>
  );
}

function Picture({ picture, subject, size, duration, onMoveWindow }: EncodingProps<'ziplist'>): ReactNode {
  const text = useMessages(words);
  const drawing = useMemo(() => layOutComparison(picture, size.width, text), [picture, size.width, text]);
  const legend = (Object.keys(FATES) as (keyof typeof FATES)[])
    .filter((fate) => picture.ziplist.entries.some((entry) => entry.fate === fate))
    .map((fate) => ({ meaning: FATES[fate].meaning, label: `${FATES[fate].sign} ${text.fates[fate]}` }));
  return (
    <>
      <Diagram drawing={drawing} duration={duration} name={`${text.ziplist}, ${text.listpack}`} />
      <Strip>{legend.length > 0 ? <Legend items={legend} /> : <Hint>{text.hint}</Hint>}</Strip>
      <Strip>
        <CascadeExample db={subject.db} />
        <ZiplistSwitch subject={subject} isShown />
        {!drawing.showsAll && (
          <WindowSlider position={picture.position} length={picture.listpack.length} onMove={onMoveWindow} />
        )}
      </Strip>
    </>
  );
}

export const encoding: Encoding<'ziplist'> = { Picture, describe };
