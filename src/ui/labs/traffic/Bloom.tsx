import { type ReactNode, useMemo, useState } from 'react';
import type { BloomPicture, BloomProbe } from '../../../engine/labs/traffic/picture';
import { defineMessages, formatByteSize, formatNumber, formatPercent, useMessages } from '../../i18n';
import { Select } from '../../widgets/Select';
import styles from './Traffic.module.css';

const messages = defineMessages({
  en: {
    size: (bits: string, bytes: string, ids: string, ones: string) =>
      `${bits} bits (${bytes}) for ${ids} ids; ${ones} of them are 1.`,
    measured: (passed: string, asked: string) => `False positives, ${passed} of ${asked} made-up ids:`,
    formula: 'Formula',
    probe: 'Id to follow',
    verdicts: {
      absent: (id: number) => `${id}: made up, and a 0 stops it`,
      falsePositive: (id: number) => `${id}: made up, but all its bits are 1`,
      present: (id: number) => `${id}: real, so all its bits are 1`,
    },
    drawing: 'The filter’s bits around each offset that this id checks',
  },
  zh: {
    size: (bits, bytes, ids, ones) => `${ids} 个 id 共用 ${bits} 位（${bytes}），其中 ${ones} 是 1。`,
    measured: (passed, asked) => `${asked} 个假 id 放过了 ${passed} 个，实测误判率：`,
    formula: '公式',
    probe: '要查看的 id',
    verdicts: {
      absent: (id) => `${id}：假 id，遇到 0 被拦下`,
      falsePositive: (id) => `${id}：假 id，但每一位恰好都是 1`,
      present: (id) => `${id}：真实存在，每一位都是 1`,
    },
    drawing: '这个 id 要检查的各个偏移量及其附近的位',
  },
});

const VERDICTS: BloomProbe['verdict'][] = ['absent', 'falsePositive', 'present'];
/** The bits that are drawn on either side of an offset. */
const NEIGHBOURS = 20;
const [CELL, ROW, LABEL_WIDTH] = [9, 13, 116];
const WIDTH = LABEL_WIDTH + (2 * NEIGHBOURS + 1) * CELL;

function bitAt(bitmap: string, offset: number): number {
  return (bitmap.charCodeAt(offset >> 3) >> (7 - (offset & 7))) & 1;
}

function countOnes({ bitmap, bits }: BloomPicture): number {
  let ones = 0;
  for (let offset = 0; offset < bits; offset++) ones += bitAt(bitmap, offset);
  return ones;
}

/** A row for each GETBIT: the stretch of the bitmap around the bit that it reads. */
function Bits({
  bloom: { bitmap, bits },
  offsets,
  label,
}: {
  bloom: BloomPicture;
  offsets: number[];
  label: string;
}): ReactNode {
  const cells = (offset: number, value: number): string =>
    Array.from({ length: 2 * NEIGHBOURS + 1 }, (_, cell) => {
      const at = offset - NEIGHBOURS + cell;
      const isDrawn = at >= 0 && at < bits && bitAt(bitmap, at) === value;
      return isDrawn ? `M${LABEL_WIDTH + cell * CELL} 2h${CELL - 1}v${CELL}h${1 - CELL}z` : '';
    }).join('');
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${offsets.length * ROW + 1}`}
      style={{ maxWidth: WIDTH }}
      role="img"
      aria-label={label}
    >
      {offsets.map((offset, row) => (
        <g
          key={row}
          transform={`translate(0 ${row * ROW})`}
          data-meaning={bitAt(bitmap, offset) ? 'examined' : 'evicted'}
        >
          <text x={LABEL_WIDTH - 6} y={10.5}>
            GETBIT {offset} → {bitAt(bitmap, offset)}
          </text>
          <path data-bit="0" d={cells(offset, 0)} />
          <path data-bit="1" d={cells(offset, 1)} />
          <rect x={LABEL_WIDTH + NEIGHBOURS * CELL - 1} y={1} width={CELL + 1} height={CELL + 2} rx={2} />
        </g>
      ))}
    </svg>
  );
}

export function Bloom({ bloom }: { bloom: BloomPicture }): ReactNode {
  const text = useMessages(messages);
  const { bits, ids, madeUp, falsePositives, expectedShare } = bloom;
  const [wanted, setWanted] = useState<string | null>(null);
  const ones = useMemo(() => countOnes(bloom), [bloom]);
  const probes = VERDICTS.flatMap((verdict) => bloom.probes.filter((each) => each.verdict === verdict));
  const probe = probes.find(({ verdict }) => verdict === wanted) ?? probes.at(0);
  return (
    <div className={styles.bloom}>
      <p>
        {text.size(
          formatNumber(bits),
          formatByteSize(Math.ceil(bits / 8)),
          formatNumber(ids),
          formatPercent(ones / bits),
        )}
      </p>
      <p>
        {madeUp > 0 && (
          <>
            {text.measured(formatNumber(falsePositives), formatNumber(madeUp))}{' '}
            <strong>{formatPercent(falsePositives / madeUp, 2)}</strong>
            {' · '}
          </>
        )}
        {text.formula} (1 − e<sup>−kn/m</sup>)<sup>k</sup> ={' '}
        <strong>{formatPercent(expectedShare, 2)}</strong>
      </p>
      {probe && (
        <>
          <Select
            aria-label={text.probe}
            value={probe.verdict}
            onChange={({ target }) => setWanted(target.value)}
          >
            {probes.map(({ id, verdict }) => (
              <option key={verdict} value={verdict}>
                {text.verdicts[verdict](id)}
              </option>
            ))}
          </Select>
          <Bits bloom={bloom} offsets={probe.offsets} label={text.drawing} />
        </>
      )}
    </div>
  );
}
