import type { LatencySeries } from '../server/latency';
import type { Server } from '../server/server';

const COLUMNS = 80;
const ROWS = 4;
/** The top of a bar, for each third of a row. */
const TIPS = '_o#';
const AGE_UNITS = [
  [86_400, 'd'],
  [3600, 'h'],
  [60, 'm'],
] as const;

/** By the end of an event's name. */
const ADVICE = {
  command: 'SLOWLOG GET names the commands. Prefer SCAN to KEYS, and UNLINK to DEL for a large value.',
  'expire-cycle': 'Many keys expire at the same moment. Add some randomness to their TTLs.',
  'eviction-cycle': 'Much memory has to be freed at once. Raise maxmemory, or lower it in small steps.',
  '-del':
    'Large values are freed on the main thread. Turn on lazyfree-lazy-expire or lazyfree-lazy-eviction.',
};

function age(seconds: number): string {
  const [size, unit] = AGE_UNITS.find(([size]) => seconds >= size) ?? [1, 's'];
  return `${Math.floor(seconds / size)}${unit}`;
}

/** One column for each sample: a bar, a gap, and the sample's age written downwards. */
export function latencyGraph(event: string, { samples, worstMs }: LatencySeries, now: number): string {
  const high = Math.max(...samples.map(([, ms]) => ms));
  const low = Math.min(...samples.map(([, ms]) => ms));
  const steps = ROWS * TIPS.length;
  const columns = samples.map(([at, ms]) => {
    const step = Math.min(Math.floor(((ms - low) * steps) / (high - low || 1)), steps - 1);
    const bar = TIPS[step % TIPS.length] + '|'.repeat(Math.floor(step / TIPS.length));
    return `${bar.padStart(ROWS)} ${age(now - at)}`;
  });

  const blocks: string[] = [];
  for (let start = 0; start < columns.length; start += COLUMNS) {
    const shown = columns.slice(start, start + COLUMNS);
    const height = Math.max(...shown.map((column) => column.length));
    const row = (index: number): string => `${shown.map((column) => column[index] ?? ' ').join('')}\n`;
    blocks.push(Array.from({ length: height }, (_, index) => row(index)).join(''));
  }
  const heading = `${event} - high ${high} ms, low ${low} ms (all time high ${worstMs} ms)`;
  return `${heading}\n${'-'.repeat(COLUMNS)}\n${blocks.join('\n')}`;
}

export function latencyAdvice({ latency, settings }: Server): string {
  if (latency.series.size === 0) {
    return settings['latency-monitor-threshold'] === 0
      ? 'The latency monitor is off. Turn it on with CONFIG SET latency-monitor-threshold <milliseconds>.\n'
      : 'No latency spike has been seen.\n';
  }
  const paragraphs = [...latency.series].map(([event, { samples, worstMs }], index) => {
    const mean = Math.floor(samples.reduce((sum, [, ms]) => sum + ms, 0) / samples.length);
    const [, advice] = Object.entries(ADVICE).find(([ending]) => event.endsWith(ending)) ?? ['', ''];
    return `${index + 1}. ${event}: ${samples.length} latency spikes (average ${mean}ms, worst ${worstMs}ms).\n${advice}\n`;
  });
  return paragraphs.join('\n');
}
