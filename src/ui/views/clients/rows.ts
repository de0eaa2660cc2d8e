import type { Bytes } from '../../../engine/base/bytes';
import type { ChannelPicture, KeyInterest } from '../../../engine/frames/clients';
import { formatNumber } from '../../i18n';
import type { Meaning } from '../../theme/meaning';
import type { Point } from '../kit/drawing';
import { displayBytes, keyLabel } from '../kit/labels';
import { chip, label, LINE_HEIGHT, textWidth } from '../marks/mark';
import { labels } from './labels';
import { CHIP_HEIGHT, Flow, GAP, LONGEST_FIGURE, type Moment, type Section, widthFor } from './moment';

const NARROWEST_NAME = 130;

/** A key or a channel, and the server's lists of clients for it. */
interface Row {
  id: string;
  name: Bytes;
  figure: string;
  isInQuestion: boolean;
  lists: { caption: string; clients: number[]; meaning: Meaning }[];
}

function keyRow({ db, key, value, watchers, waiters }: KeyInterest, { event, language }: Moment): Row {
  const text = labels[language];
  let figure = text.missing;
  if (value && value.text !== null) figure = `= ${keyLabel(value.text, LONGEST_FIGURE)}`;
  else if (value) figure = `${value.type} (${formatNumber(value.length)})`;
  const lists: Row['lists'] = [
    { caption: text.watchers, clients: watchers, meaning: 'rest' },
    { caption: text.waiters, clients: waiters, meaning: 'moving' },
  ];
  return {
    id: `key:${db}:${key}`,
    name: key,
    figure,
    isInQuestion: event !== null && 'key' in event && event.key === key,
    lists: lists.filter(({ clients }) => clients.length > 0),
  };
}

function channelRow({ name, kind, subscribers }: ChannelPicture, { event, language }: Moment): Row {
  const text = labels[language];
  let inQuestion: Bytes | null = null;
  if (event?.kind === 'subscribe') inQuestion = event.name;
  else if (event?.kind === 'hear') inQuestion = event.pattern ?? event.channel;
  else if (event?.kind === 'publish') inQuestion = event.channel;
  const caption = subscribers.length > 0 ? text.subscribers[kind] : text.nobody;
  return {
    id: `${kind}:${name}`,
    name,
    figure: '',
    isInQuestion: name === inQuestion,
    lists: [{ caption, clients: subscribers, meaning: 'rest' }],
  };
}

function channelRows(moment: Moment): Row[] {
  const { picture, event } = moment;
  const rows = picture.channels.map((channel) => channelRow(channel, moment));
  if (event?.kind !== 'publish' || event.copies > 0) return rows;
  // Redis has no entry for a channel without subscribers, so this row shows only where the message went.
  const unheard = channelRow({ name: event.channel, kind: 'channel', subscribers: [] }, moment);
  return [...rows, { ...unheard, id: `unheard:${event.channel}` }];
}

/** The server's side: `watched_keys`, `blocking_keys` and the subscriptions. `source` is the row in question. */
export function layOutRows(corner: Point, width: number, moment: Moment): Section & { source?: Point } {
  const { picture, event } = moment;
  const text = labels[moment.language];
  const groups = [
    { title: text.keys, rows: picture.keys.map((key) => keyRow(key, moment)), more: picture.moreKeys },
    { title: text.channels, rows: channelRows(moment), more: picture.moreChannels },
  ].filter(({ rows }) => rows.length > 0);
  const section: Section & { source?: Point } = { backdrop: [], keys: [], bottom: corner.y };

  const addRow = (row: Row, nameWidth: number): void => {
    const flow = new Flow({ x: corner.x, y: section.bottom }, width);
    const area = flow.place(nameWidth);
    if (row.isInQuestion) section.source = area;
    const meaning = row.id.startsWith('unheard') ? 'evicted' : row.isInQuestion ? 'examined' : 'rest';
    const { id, name, figure } = row;
    section.keys.push(chip(area, { id, key: name, figure, meaning, tip: displayBytes(name) }));
    for (const [index, list] of row.lists.entries()) {
      const { x, y } = flow.place(textWidth(list.caption));
      section.backdrop.push(label(`list:${id}:${index}`, { x, y: y + CHIP_HEIGHT / 2 }, list.caption));
      for (const client of list.clients) {
        const isDeleted = event?.client === client && ['close', 'touch'].includes(event.kind);
        section.keys.push(
          chip(flow.place(widthFor(`#${client}`)), {
            id: `member:${id}:${list.caption}:${client}`,
            key: `#${client}`,
            meaning: isDeleted ? 'evicted' : list.meaning,
            isDeleted,
            tip: text.client(client),
          }),
        );
      }
    }
    section.bottom = flow.bottom + GAP;
  };
  const addLine = (id: string, words: string, style: 'heading' | 'caption'): void => {
    section.backdrop.push(
      label(id, { x: corner.x, y: section.bottom + GAP + LINE_HEIGHT / 2 }, words, style),
    );
    section.bottom += LINE_HEIGHT + 1.5 * GAP;
  };

  for (const { title, rows, more } of groups) {
    addLine(`title:${title}`, title, 'heading');
    const nameWidth = Math.max(NARROWEST_NAME, ...rows.map(({ name, figure }) => widthFor(name, figure)));
    for (const row of rows) addRow(row, nameWidth);
    if (more > 0) addLine(`more:${title}`, text.more(more), 'caption');
  }
  return section;
}
