import type { ClientPicture, QueuedCommand } from '../../../engine/frames/clients';
import type { Meaning } from '../../theme/meaning';
import type { Point } from '../kit/drawing';
import { displayBytes, keyLabel } from '../kit/labels';
import { chip, label, LINE_HEIGHT, type Mark, shape, textWidth } from '../marks/mark';
import { shortTime } from '../marks/short-time';
import { labels } from './labels';
import { Flow, GAP, LONGEST_FIGURE, type Moment, type Section, widthFor } from './moment';

const PADDING = 8;

interface Room {
  width: number;
  /** An empty lane then gives up the row that its chips would take. */
  isTight: boolean;
}

function statusOf(client: ClientPicture, { event, language }: Moment): string {
  const text = labels[language];
  const { transaction, blocked, watchCount, subscriptionCount } = client;
  const own = event?.client === client.client ? event : null;
  if (own?.kind === 'close') return text.closing;
  if (own?.kind === 'call') return text.scripting;
  if (own?.kind === 'run') return text.running(own.index + 1, transaction?.length ?? own.index + 1);
  if (transaction) return text.queued(transaction.length);
  if (blocked) {
    const remaining =
      blocked.remainingMs && text.remaining(shortTime(Math.round(blocked.remainingMs / 100) * 100, language));
    return text.blocked(blocked.command) + (remaining ? ` · ${remaining}` : '');
  }
  if (subscriptionCount > 0) return text.subscribed;
  return watchCount > 0 ? text.watching(watchCount) : text.idle;
}

/** The flag that Redis has set on the client, which its EXEC will find. */
function warningOf(client: ClientPicture, { event, language }: Moment): string | null {
  if (client.transaction?.isDoomed) return labels[language].doomed;
  const isTouched = event?.kind === 'touch' && event.client === client.client;
  return client.isWatchBroken || isTouched ? labels[language].watchBroken : null;
}

function meaningOf({ result }: QueuedCommand, client: number, { event }: Moment): Meaning {
  if (result) return result.isError ? 'evicted' : 'new';
  const isDropped = event?.client === client && ['discard', 'abort', 'close'].includes(event.kind);
  return isDropped ? 'evicted' : 'moving';
}

/** `source` is the row from which this frame's message or job travels. */
function chipsOf(client: ClientPicture, flow: Flow, moment: Moment, source?: Point): Mark[] {
  const commandChip = (part: string, command: QueuedCommand): Mark => {
    const { index, line, result } = command;
    const figure = result ? `→ ${keyLabel(result.reply, LONGEST_FIGURE)}` : '';
    const meaning = meaningOf(command, client.client, moment);
    return chip(flow.place(widthFor(line, figure)), {
      id: `${part}:${client.client}:${index}`,
      key: line,
      figure,
      meaning,
      isDeleted: meaning === 'evicted' && !result,
      tip: displayBytes(line),
    });
  };
  const queued = (client.transaction?.queue ?? []).map((command) => commandChip('queued', command));
  const calls = client.calls.map((command) => commandChip('call', command));
  const received = client.received.map((text, index) =>
    chip(flow.place(widthFor(text)), {
      id: `received:${client.client}:${index}:${text}`,
      key: text,
      meaning: 'new',
      from: source,
      tip: displayBytes(text),
    }),
  );
  return [...queued, ...calls, ...received];
}

/** A lane for each client: what state its connection is in, its queue, and what it has just been sent. */
export function layOutLanes({ width, isTight }: Room, moment: Moment, source?: Point): Section {
  const text = labels[moment.language];
  const section: Section = { backdrop: [], keys: [], bottom: -GAP };
  for (const client of moment.picture.clients) {
    const number = client.client;
    const top = section.bottom + GAP;
    const name = text.client(number);
    const status = statusOf(client, moment);
    const warning = warningOf(client, moment);
    const headY = top + GAP + LINE_HEIGHT / 2;
    const statusX = PADDING + textWidth(name, 13) + GAP;
    const isCrowded = statusX + textWidth(status) + textWidth(warning ?? '', 13) + PADDING > width;
    const warningY = headY + (warning && isCrowded ? LINE_HEIGHT : 0);
    const flow = new Flow({ x: PADDING, y: warningY + LINE_HEIGHT / 2 + GAP / 2 }, width - 2 * PADDING);
    const chips = chipsOf(client, flow, moment, source);
    section.keys.push(...chips);
    section.bottom = (isTight && chips.length === 0 ? warningY + LINE_HEIGHT / 2 : flow.bottom) + GAP;

    const isSpeaking = moment.event?.client === number;
    section.backdrop.push(
      shape(`lane:${number}`, 'zone', { x: 0, y: top, width, height: section.bottom - top }),
      label(`name:${number}`, { x: PADDING, y: headY }, name, 'heading', 'start', {
        meaning: isSpeaking ? 'examined' : undefined,
      }),
      label(`status:${number}`, { x: statusX, y: headY }, status),
    );
    if (warning) {
      const at = { x: width - PADDING, y: warningY };
      section.backdrop.push(
        label(`warning:${number}`, at, warning, 'heading', 'end', { meaning: 'evicted' }),
      );
    }
  }
  return section;
}
