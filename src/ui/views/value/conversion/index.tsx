import { type ReactNode, useMemo } from 'react';
import type { EncodingPicture } from '../../../../engine/frames/value';
import { formatByteSize, useLanguage } from '../../../i18n';
import type { Size } from '../../definition';
import { Diagram } from '../diagram/Diagram';
import { isNarrow } from '../diagram/Strip';
import type { Encoding, EncodingProps } from '../encoding';
import styles from './conversion.module.css';
import { layOut } from './layout';
import { describeIn } from './sentences';

const GAP = 32;
const HEADING_HEIGHT = 52;
const STACKED_HEIGHT = 190;
const MOMENTS = { en: { before: 'Before', after: 'After' }, zh: { before: '转换前', after: '转换后' } };

interface SideProps extends Size {
  moment: 'before' | 'after';
  picture: EncodingPicture;
  mostBytes: number;
}

function Side({ moment, picture, mostBytes, width, height }: SideProps): ReactNode {
  const language = useLanguage();
  const drawing = useMemo(
    () => layOut(picture, null, { width, height }, language),
    [picture, width, height, language],
  );
  const name = picture.kind === 'summary' ? picture.encoding : picture.kind;
  return (
    <figure className={styles.side} data-moment={moment} style={{ width }}>
      <figcaption data-meaning={moment === 'after' ? 'new' : 'rest'}>
        {MOMENTS[language][moment]} <b>{name}</b> <b>{formatByteSize(picture.bytes)}</b>
        <span className={styles.bar} style={{ width: `${(100 * picture.bytes) / mostBytes}%` }} />
      </figcaption>
      <Diagram drawing={drawing} duration={0} name={name} />
    </figure>
  );
}

function Picture({ picture, size }: EncodingProps<'conversion'>): ReactNode {
  const room = isNarrow(size)
    ? { width: size.width, height: STACKED_HEIGHT }
    : { width: Math.floor((size.width - GAP) / 2), height: size.height - HEADING_HEIGHT };
  const mostBytes = Math.max(picture.before.bytes, picture.after.bytes);
  return (
    <div className={styles.sides} style={{ columnGap: GAP }}>
      <Side moment="before" picture={picture.before} mostBytes={mostBytes} {...room} />
      <Side moment="after" picture={picture.after} mostBytes={mostBytes} {...room} />
    </div>
  );
}

export const encoding: Encoding<'conversion'> = {
  Picture,
  describe: { en: describeIn('en'), zh: describeIn('zh') },
};
