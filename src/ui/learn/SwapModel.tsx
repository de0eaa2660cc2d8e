import { type ReactNode, useMemo, useState } from 'react';
import {
  COLD_CLIENT,
  HOT_CLIENTS,
  HOT_VALUES,
  type Request,
  runSwapModel,
  SPINNING_DISK_MS,
  SSD_MS,
  type SwapSettings,
  VALUES,
} from '../../lessons/expiry-and-memory/virtual-memory/model';
import { SWAP_SETTINGS } from '../../lessons/expiry-and-memory/virtual-memory/presets';
import type { SwapPreset } from '../../lessons/prose';
import { defineMessages, formatNumber, useMessages } from '../i18n';
import styles from './SwapModel.module.css';

const messages = defineMessages({
  en: {
    title: 'A model of Redis 2.4’s virtual memory',
    caveat: 'Computed, not measured. Swapping out costs nothing here.',
    picture: (ms: number) => `Who waits for the disk in the first ${ms} ms`,
    main: 'main thread',
    disk: 'disk',
    client: (number: number) => `${number === COLD_CLIENT ? 'cold' : 'hot'} client ${number}`,
    marks: { answer: 'answered', read: 'waits for the disk', stuck: 'held up by another client' },
    served: 'Hot reads a second',
    longestWait: 'Longest hot wait',
    threads: 'I/O threads',
    ssd: `SSD (${SSD_MS} ms a read)`,
    resident: (count: number) => `In memory: ${count} of ${VALUES} values`,
  },
  zh: {
    title: 'Redis 2.4 虚拟内存的模型',
    caveat: '结果由模型算出，并非实测；换出的开销忽略不计。',
    picture: (ms) => `最初 ${ms} 毫秒里谁在等磁盘`,
    main: '主线程',
    disk: '磁盘',
    client: (number) => `客户端 ${number}（${number === COLD_CLIENT ? '冷' : '热'}）`,
    marks: { answer: '得到回复', read: '等磁盘', stuck: '被别的客户端连累' },
    served: '每秒热点读取',
    longestWait: '热点最长等待',
    threads: 'I/O 线程',
    ssd: `SSD（每次 ${SSD_MS} 毫秒）`,
    resident: (count) => `内存可放 ${count} / ${VALUES} 个值`,
  },
});

const SHOWN_MS = 50;
const TICKS_MS = [0, 10, 20, 30, 40];
const [WIDTH, LEFT, LANE, BAR] = [340, 80, 22, 14];
const SLIDER_STEP = HOT_VALUES / 4;
/** A shorter wait would be thinner than the line that marks its answer. */
const LEAST_WAIT_MS = 0.02;

interface Mark {
  kind: 'answer' | 'read' | 'stuck';
  from: number;
  to: number;
}

const across = (ms: number): number => LEFT + (Math.min(ms, SHOWN_MS) / SHOWN_MS) * (WIDTH - LEFT);
const answerOf = ({ answeredAt }: Request): Mark => ({ kind: 'answer', from: answeredAt, to: answeredAt });

function marksOf(request: Request): Mark[] {
  const { sentAt, answeredAt, read } = request;
  const waits: Mark[] = [{ kind: 'stuck', from: sentAt, to: read?.from ?? answeredAt }];
  if (read) waits.push({ kind: 'read', ...read });
  return [...waits.filter(({ from, to }) => to - from > LEAST_WAIT_MS), answerOf(request)];
}

function Lanes({ requests, isThreaded }: { requests: Request[]; isThreaded: boolean }): ReactNode {
  const text = useMessages(messages);
  const shown = requests.filter(({ sentAt }) => sentAt < SHOWN_MS);
  const reads = shown.flatMap(marksOf).filter(({ kind }) => kind === 'read');
  const lanes = [
    ...[...HOT_CLIENTS, COLD_CLIENT].map((number) => ({
      label: text.client(number),
      marks: shown.filter(({ client }) => client === number).flatMap(marksOf),
    })),
    { label: text.main, marks: [...(isThreaded ? [] : reads), ...shown.map(answerOf)] },
    { label: text.disk, marks: reads },
  ];
  const bottom = lanes.length * LANE;
  return (
    <svg viewBox={`0 0 ${WIDTH} ${bottom + 14}`} role="img" aria-label={text.picture(SHOWN_MS)}>
      {lanes.map(({ label, marks }, lane) => (
        <g key={lane} transform={`translate(0 ${lane * LANE})`}>
          <text y={BAR / 2} dy="0.35em">
            {label}
          </text>
          <rect className={styles.lane} x={LEFT} width={WIDTH - LEFT} height={BAR} />
          {marks
            .filter(({ from }) => from < SHOWN_MS)
            .map(({ kind, from, to }, index) => (
              <MarkShape key={index} kind={kind} x={across(from)} width={across(to) - across(from)} />
            ))}
        </g>
      ))}
      {TICKS_MS.map((ms) => (
        <text key={ms} x={across(ms)} y={bottom + 6} textAnchor="middle">
          {ms} ms
        </text>
      ))}
    </svg>
  );
}

/** The three kinds differ in shape as well as colour: a line, a box and a thin bar. */
function MarkShape({ kind, x, width }: { kind: Mark['kind']; x: number; width: number }): ReactNode {
  const height = kind === 'stuck' ? BAR / 3 : BAR;
  return (
    <rect
      className={styles[kind]}
      x={x}
      y={(BAR - height) / 2}
      width={kind === 'answer' ? 1 : width}
      height={height}
    />
  );
}

export default function SwapModel({ preset }: { preset: SwapPreset }): ReactNode {
  const text = useMessages(messages);
  const [settings, setSettings] = useState(SWAP_SETTINGS[preset]);
  const { requests, hot } = useMemo(() => runSwapModel(settings), [settings]);
  const change = (part: Partial<SwapSettings>): void => setSettings({ ...settings, ...part });
  return (
    <figure className={styles.model}>
      <figcaption>{text.title}</figcaption>
      <Lanes requests={requests} isThreaded={settings.isThreaded} />
      <div className={styles.row}>
        {(['answer', 'read', 'stuck'] as const).map((kind) => (
          <span key={kind}>
            <svg viewBox={`0 0 ${BAR} ${BAR}`} aria-hidden>
              <MarkShape kind={kind} x={kind === 'answer' ? BAR / 2 : 0} width={BAR} />
            </svg>
            {text.marks[kind]}
          </span>
        ))}
      </div>
      <div className={styles.row} role="status">
        <span>
          {text.served} <b>{formatNumber(hot.served)}</b>
        </span>
        <span>
          {text.longestWait} <b>{formatNumber(hot.longestWaitMs, hot.longestWaitMs < 1 ? 3 : 1)} ms</b>
        </span>
      </div>
      <div className={styles.row}>
        <label>
          <input
            type="checkbox"
            checked={settings.isThreaded}
            onChange={({ target }) => change({ isThreaded: target.checked })}
          />
          {text.threads}
        </label>
        <label>
          <input
            type="checkbox"
            checked={settings.diskMs === SSD_MS}
            onChange={({ target }) => change({ diskMs: target.checked ? SSD_MS : SPINNING_DISK_MS })}
          />
          {text.ssd}
        </label>
      </div>
      <label className={styles.slider}>
        {text.resident(settings.resident)}
        <input
          type="range"
          min={SLIDER_STEP}
          max={VALUES}
          step={SLIDER_STEP}
          value={settings.resident}
          onChange={({ target }) => change({ resident: target.valueAsNumber })}
        />
      </label>
      <p>{text.caveat}</p>
    </figure>
  );
}
