import { type ReactNode, useMemo } from 'react';
import { useLanguage } from '../../i18n';
import type { ViewProps } from '../definition';
import { Legend, LEGEND_HEIGHT } from '../kit';
import { Marks } from '../marks/Marks';
import { labels } from './labels';
import { layOutExpiry } from './layout';

const MEANINGS = ['rest', 'expired', 'examined', 'evicted'] as const;

export default function ExpiryView({ picture, event, size, duration }: ViewProps<'expiry'>): ReactNode {
  const language = useLanguage();
  const text = labels[language];
  const { width, height } = size;
  const scene = useMemo(
    () => layOutExpiry({ width, height: height - LEGEND_HEIGHT }, { picture, event, language }),
    [width, height, picture, event, language],
  );
  return (
    <Marks scene={scene} width={width} duration={duration} title={text.picture}>
      <Legend items={MEANINGS.map((meaning) => ({ meaning, label: text.legend[meaning] }))} />
    </Marks>
  );
}
