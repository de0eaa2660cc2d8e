import { type ReactNode, useMemo } from 'react';
import type { EvictionPicture } from '../../../engine/frames/eviction';
import { useLanguage, useMessages } from '../../i18n';
import type { ViewProps } from '../definition';
import { Button, command, Legend, LEGEND_HEIGHT, useWorld } from '../kit';
import { Marks } from '../marks/Marks';
import { labels } from './labels';
import { layOutEviction } from './layout';
import { hasPool } from './policy';

const SHARE_KEPT = 0.75;

/** Sets a limit below what is in use, for a learner who has keys and has set none. */
function SqueezeButton({ picture }: { picture: EvictionPicture }): ReactNode {
  const text = useMessages(labels);
  const world = useWorld();
  const { baselineBytes, usedBytes } = picture;
  const policy = picture.policy === 'noeviction' ? 'allkeys-lru' : picture.policy;
  const limit = Math.round(baselineBytes + (usedBytes - baselineBytes) * SHARE_KEPT);
  const actions = [
    command(`CONFIG SET maxmemory-policy ${policy} maxmemory ${limit}`),
    { kind: 'tick' } as const,
  ];
  return <Button onClick={() => void world.run(actions)}>{text.squeeze(policy)}</Button>;
}

export default function EvictionView({ picture, event, size, duration }: ViewProps<'eviction'>): ReactNode {
  const language = useLanguage();
  const text = labels[language];
  const { width, height } = size;
  const scene = useMemo(
    () => layOutEviction({ width, height: height - LEGEND_HEIGHT }, { picture, event, language }),
    [width, height, picture, event, language],
  );
  const meanings =
    hasPool(picture) && event?.kind !== 'tally'
      ? (['rest', 'examined', 'moving', 'evicted'] as const)
      : (['rest', 'evicted'] as const);
  return (
    <Marks scene={scene} width={width} duration={duration} title={text.picture}>
      <Legend items={meanings.map((meaning) => ({ meaning, label: text.legend[meaning] }))} />
      {picture.maxBytes === 0 && picture.candidateCount > 0 && <SqueezeButton picture={picture} />}
    </Marks>
  );
}
