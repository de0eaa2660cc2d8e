import { type ReactNode, useMemo } from 'react';
import { useLanguage } from '../../i18n';
import type { ViewProps } from '../definition';
import { Legend, LEGEND_HEIGHT } from '../kit';
import { clamp } from '../marks/mark';
import { Marks } from '../marks/Marks';
import { labels } from './labels';
import { layOutClients } from './layout';

const MEANINGS = ['rest', 'examined', 'moving', 'new', 'evicted'] as const;

/** Three clients fit into this. Where there is more room, the picture grows to use it. */
const USUAL_SIZE = { width: 780, height: 240 };
const LARGEST_SCALE = 1.35;

export default function ClientsView({ picture, event, size, duration }: ViewProps<'clients'>): ReactNode {
  const language = useLanguage();
  const text = labels[language];
  const { width } = size;
  const height = size.height - LEGEND_HEIGHT;
  const scale = clamp(Math.min(width / USUAL_SIZE.width, height / USUAL_SIZE.height), 1, LARGEST_SCALE);
  const scene = useMemo(
    () =>
      layOutClients(
        { width: width / scale, height: Math.floor(height / scale) },
        { picture, event, language },
      ),
    [width, height, scale, picture, event, language],
  );
  const drawn = MEANINGS.filter((meaning) => scene.keys.some((mark) => mark.meaning === meaning));
  return (
    <Marks scene={scene} width={width} scale={scale} duration={duration} title={text.picture}>
      <Legend items={drawn.map((meaning) => ({ meaning, label: text.legend[meaning] }))} />
    </Marks>
  );
}
