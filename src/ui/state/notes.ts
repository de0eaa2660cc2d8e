import type { ReactNode } from 'react';
import type { Frame } from '../../engine/frames/frame';
import type { Action, Fill, Workload } from '../../engine/world/action';
import type { Cause } from '../../engine/world/outcome';
import type { Note } from '../console/transcript';
import { defineMessages, formatDuration, formatNumber, formatPercent, plural, translated } from '../i18n';
import { code, keyLabel, rich } from '../views/kit';
import { viewNamed } from '../views/lookup';
import { limitText } from '../workloads/limits';
import type { TimelineStep } from './history';

type WorkloadCause = Extract<Cause, { kind: 'workload' }>;

const messages = defineMessages({
  en: {
    cron: 'cron: ',
    firstOfMany: ' (the first of several)',
    reconnected: '^C: the connection was dropped, with all that it was waiting for, and a new one opened.',
    tick: 'The clock moved on to the next cron tick.',
    advance: (time: string) => `The clock moved on by ${time}.`,
    fill: (count: number, keys: string) => rich`SET ${plural(count, 'key')}, ${code(keys)}`,
    add: (count: number, names: string, commands: string) =>
      rich`Ran ${code(commands)} ${plural(count, 'time')}, with ${code(names)}`,
    fillWith: (count: number, type: string, keys: string) =>
      rich`Wrote ${plural(count, `${type} key`)}, ${code(keys)}`,
    traffic: (count: number, keys: string, spread: string, hitRate: string) =>
      rich`${plural(count, `${spread} read`)} of ${code(keys)}, hit rate ${hitRate}`,
    spreads: { uniform: 'uniform', zipf: 'Zipf', scan: 'scanning', mixed: 'Zipf and scanning' },
    errors: (count: number) => `; ${plural(count, 'command')} failed`,
    refused: (reason: string) => `That is past a limit of this page, so nothing was run. ${reason}`,
    jumpToExpiry: (key: string) => rich`The clock is paused: jump to the expiry of ${code(key)}`,
  },
  zh: {
    cron: 'cron：',
    firstOfMany: '（这是多次中的第一次）',
    reconnected: '^C：已断开原连接（它的等待和订阅随之取消），并建立了新连接。',
    tick: '时钟走到了下一次 cron。',
    advance: (time) => `时钟前进了 ${time}。`,
    fill: (count, keys) => rich`用 SET 写入 ${formatNumber(count)} 个键：${code(keys)}`,
    add: (count, names, commands) =>
      rich`执行 ${code(commands)} 共 ${formatNumber(count)} 次，参数依次为 ${code(names)}`,
    fillWith: (count, type, keys) => rich`写入 ${formatNumber(count)} 个 ${type} 类型的键：${code(keys)}`,
    traffic: (count, keys, spread, hitRate) =>
      rich`按${spread}读取 ${code(keys)} 共 ${formatNumber(count)} 次，命中率 ${hitRate}`,
    spreads: { uniform: '均匀分布', zipf: ' Zipf 分布', scan: '顺序', mixed: ' Zipf 分布与顺序交替' },
    errors: (count) => `；其中 ${formatNumber(count)} 条命令报错`,
    refused: (reason) => `超出了本页面的上限，没有执行。${reason}`,
    jumpToExpiry: (key) => rich`时钟已暂停：快进到 ${code(key)} 过期`,
  },
});

function keyRange(workload: Workload): string {
  const last = (workload.kind === 'fill' ? workload.count : workload.keys) - 1;
  const first = workload.kind === 'fill' ? (workload.first ?? 0) : 0;
  const key = (index: number): string => keyLabel(`${workload.prefix}${first + index}`, 28);
  return last > 0 ? `${key(0)} … ${key(last)}` : key(0);
}

export function workloadNote({ workload, hits, misses, errors }: WorkloadCause): Note {
  const content = translated((language) => {
    const text = messages[language];
    const keys = keyRange(workload);
    const fillSummary = ({ count, addWith, type = 'string' }: Fill): ReactNode => {
      if (addWith) return text.add(count, keys, addWith.map((argv) => argv.join(' ')).join(', '));
      return type === 'string' ? text.fill(count, keys) : text.fillWith(count, type, keys);
    };
    const summary =
      workload.kind === 'fill'
        ? fillSummary(workload)
        : text.traffic(
            workload.requests,
            keys,
            text.spreads[workload.distribution],
            formatPercent(hits / Math.max(1, hits + misses), 1),
          );
    return rich`${summary}${errors > 0 && text.errors(errors)}`;
  });
  return { content };
}

export function clockNote(action: Extract<Action, { kind: 'tick' | 'advance' }>): Note {
  return {
    content: translated((language) =>
      action.kind === 'tick'
        ? messages[language].tick
        : messages[language].advance(formatDuration(action.ms, language)),
    ),
  };
}

export function connectionNote(): Note {
  return { content: translated((language) => messages[language].reconnected) };
}

export function refusalNote(reason: string): Note {
  return { content: translated((language) => messages[language].refused(limitText(reason, language))) };
}

/** Offers to move the clock past the deadline that a command set, given as time since the world began. */
export function expiryOffer(step: TimelineStep, jumpTo: (elapsedMs: number) => void): Note | null {
  for (const { view, event, picture } of step.frames) {
    if (view !== 'expiry' || event.kind !== 'set') continue;
    const deadAtMs = Math.ceil(step.atMicros / 1000) + (event.at - picture.now) + 1;
    const key = keyLabel(event.key, 28);
    return {
      content: translated((language) => messages[language].jumpToExpiry(key)),
      onOpen: () => jumpTo(deadAtMs),
    };
  }
  return null;
}

export type OpenFrame = (stepId: number, frameNumber: number, view: Frame['view']) => void;

/** Binding here keeps the step, with all its pictures, out of a closure that the transcript holds on to. */
function opener(open: OpenFrame, ...place: Parameters<OpenFrame>): () => void {
  return () => open(...place);
}

function recursIn({ frames, omitted }: TimelineStep, first: Frame): boolean {
  const hasNote = (frame: Frame): boolean => Boolean(viewNamed(frame.view).text.en.note?.(frame));
  const isAlike = (view: string, kind: string): boolean => view === first.view && kind === first.event.kind;
  return (
    omitted.some(({ view, kind }) => isAlike(view, kind)) ||
    frames.some(
      (frame) =>
        frame !== first &&
        frame.subject.kind === first.subject.kind &&
        isAlike(frame.view, frame.event.kind) &&
        hasNote(frame),
    )
  );
}

/** What the views have to say about some steps: one note for each kind of event that is not yet in `noted`. */
export function frameNotes(
  steps: TimelineStep[],
  noted: Set<string>,
  open: OpenFrame,
  wholeAction = steps,
): Note[] {
  const places = steps.flatMap((step) =>
    step.frames.map((frame, frameNumber) => ({ step, frame, frameNumber })),
  );
  return places.flatMap(({ step, frame, frameNumber }) => {
    const kind = [step.cause.kind, frame.view, frame.subject.kind, frame.event.kind].join();
    const { text } = viewNamed(frame.view);
    if (noted.has(kind) || !text.en.note?.(frame)) return [];
    noted.add(kind);
    const isRepeated = wholeAction.some((other) => recursIn(other, frame));
    const content = translated(
      (language) =>
        rich`${step.cause.kind === 'cron' && !step.cause.isFromNetwork && messages[language].cron}${text[language].note?.(frame)}${isRepeated && messages[language].firstOfMany}`,
    );
    return [{ content, onOpen: opener(open, step.id, frameNumber, frame.view) }];
  });
}
