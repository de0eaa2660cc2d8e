import { type ReactNode, useMemo } from 'react';
import { useLanguage } from '../../i18n';
import type { ViewProps } from '../definition';
import { Legend, LEGEND_HEIGHT } from '../kit';
import { Marks } from '../marks/Marks';
import { labels } from './labels';
import { layOutClients } from './layout';

const MEANINGS = ['rest', 'examined', 'moving', 'new', 'evicted'] as const;

export default function ClientsView({ picture, event, size, duration }: ViewProps<'clients'>): ReactNode {
  const language = useLanguage();
  const text = labels[language];
  const { width, height } = size;
  const scene = useMemo(
    () => layOutClients({ width, height: height - LEGEND_HEIGHT }, { picture, event, language }),
    [width, height, picture, event, language],
  );
  return (
    <Marks scene={scene} width={width} duration={duration} title={text.picture}>
      <Legend items={MEANINGS.map((meaning) => ({ meaning, label: text.legend[meaning] }))} />
    </Marks>
  );
}
