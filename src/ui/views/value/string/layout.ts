import type { SdsPicture, StringPicture } from '../../../../engine/frames/encodings';
import type { ValueEvent } from '../../../../engine/frames/value';
import type { Meaning } from '../../../theme/meaning';
import { columnsIn, keyLabel } from '../../kit/labels';
import {
  type Box,
  BOX_FONT,
  clamp,
  type Drawing,
  LABEL_FONT,
  mergeShapes,
  type Shapes,
  textWidth,
} from '../diagram/shapes';
import { isNarrow } from '../diagram/Strip';
import { hex } from '../packed/byte-rows';
import type { Words } from './words';

const OBJECT_BYTES = 16;
const PADDING = 8;
const FIELD_HEIGHT = 48;
const OBJECT_Y = 30;
const SDS_Y = 128;
const NARROWEST_CELL = 19;
const WIDEST_CELL = 38;

type Field = Omit<Box, 'x' | 'y' | 'height'>;

interface Context {
  picture: StringPicture;
  /** What the command changed it from; null if there is nothing to compare with. */
  before: StringPicture | null;
  /** The colour of the bytes from `newFrom` on is `new`. */
  newFrom: number;
  width: number;
  words: Words;
}

function row(fields: Field[], y: number): Box[] {
  let x = PADDING;
  return fields.map((field) => ({ ...field, x: (x += field.width) - field.width, y, height: FIELD_HEIGHT }));
}

/** A named field, as wide as its texts need. */
function field({ width }: Context, name: string, text: string, tip: string, meaning?: Meaning): Field {
  const fontSize = isNarrow({ width }) ? LABEL_FONT : BOX_FONT;
  const needed = Math.max(textWidth(text, fontSize), textWidth(name)) + 6;
  return {
    id: name,
    text,
    detail: name,
    tip,
    meaning,
    fontSize,
    width: Math.max(needed, isNarrow({ width }) ? 0 : 72),
  };
}

function changed(
  { picture, before }: Context,
  read: (picture: StringPicture) => unknown,
): Meaning | undefined {
  return before && read(before) !== read(picture) ? 'moving' : undefined;
}

function objectFields(context: Context): Field[] {
  const { picture, newFrom, words } = context;
  const { tips } = words;
  const isTight = isNarrow(context) && picture.length > 12 && !picture.sds;
  return [
    field(context, 'type', 'string', tips.type),
    field(
      context,
      isTight ? 'enc' : 'encoding',
      picture.encoding,
      tips.encoding,
      changed(context, (one) => one.encoding),
    ),
    field(context, 'lru', String(picture.lru), tips.lru),
    field(context, isTight ? 'refs' : 'refcount', picture.isShared ? 'INT_MAX' : '1', tips.refcount),
    picture.sds
      ? field(context, 'ptr', '●', tips.ptr)
      : field(context, 'ptr', picture.text, tips.integer, newFrom === 0 ? 'new' : 'rest'),
  ];
}

function headerFields(context: Context, { headerBytes, capacity }: SdsPicture): Field[] {
  const { picture, words } = context;
  const flags = field(context, 'flags', `hdr${headerBits(headerBytes)}`, words.tips.flags);
  if (headerBytes === 1) return [flags];
  return [
    field(
      context,
      'len',
      String(picture.length),
      words.tips.len,
      changed(context, (one) => one.length),
    ),
    field(
      context,
      'alloc',
      String(capacity),
      words.tips.alloc,
      changed(context, (one) => one.sds?.capacity),
    ),
    flags,
  ];
}

/** The number in a header's name: the bits that it has for the length. */
function headerBits(headerBytes: number): number {
  return headerBytes === 1 ? 5 : 4 * (headerBytes - 1);
}

/** A cell for each byte where there is room; otherwise the used and the spare part to scale. */
function bufferFields({ picture, newFrom, words }: Context, { capacity }: SdsPicture, room: number): Field[] {
  const { text, length } = picture;
  const spare = capacity - length;
  const cell = Math.min(WIDEST_CELL, room / (capacity + 1));
  const terminator = { id: 'terminator', text: '\\0', fontSize: LABEL_FONT, tip: words.tips.terminator };
  const spareField = (width: number): Field[] => {
    const detail = textWidth(words.spare) + 2 < width ? words.spare : ' ';
    return spare > 0
      ? [{ id: 'spare', width, text: String(spare), detail, look: 'spare', tip: words.tips.spare }]
      : [];
  };
  const tip = `buf\n${keyLabel(text, 120)}\n${words.bytes(length)}`;

  if (cell >= NARROWEST_CELL) {
    const bytes = [...text].map((character, index): Field => ({
      id: `byte ${index}`,
      width: cell,
      text: /[ -~]/.test(character) ? character : '·',
      detail: hex(character.charCodeAt(0)),
      meaning: index >= newFrom ? 'new' : 'rest',
      tip,
    }));
    return [...bytes, { ...terminator, width: cell }, ...spareField(spare * cell)];
  }
  const shared = room - NARROWEST_CELL;
  const narrowestSpare = textWidth(String(spare), BOX_FONT) + 6;
  const spareWidth = spare > 0 ? clamp((shared * spare) / capacity, narrowestSpare, shared - 80) : 0;
  const width = shared - spareWidth;
  const size = words.bytes(length);
  const used: Field = {
    id: 'buffer',
    width,
    text: keyLabel(text, columnsIn(width - 8, BOX_FONT)),
    detail: textWidth(size) < width ? size : ' ',
    meaning: newFrom === 0 ? 'new' : newFrom < length ? 'moving' : 'rest',
    tip,
  };
  return [used, { ...terminator, width: NARROWEST_CELL }, ...spareField(spareWidth)];
}

/** An outline around boxes that the allocator handed out as one block. */
function allocation(id: string, boxes: Box[]): Box {
  const y = boxes[0].y - PADDING;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + PADDING;
  return { id, x: 0, y, width, height: boxes.at(-1)!.y + FIELD_HEIGHT + PADDING - y, look: 'outline' };
}

function pointer(from: Box, to: Box): Partial<Shapes> {
  const [x, y] = [from.x + from.width / 2, from.y + FIELD_HEIGHT];
  const targetX = to.x + Math.min(to.width, WIDEST_CELL) / 2;
  const drop = (to.y - y) / 2;
  return {
    lines: [
      { id: 'pointer out', x, y, dx: 0, dy: drop },
      { id: 'pointer across', x, y: y + drop, dx: targetX - x, dy: 0 },
      { id: 'pointer in', x: targetX, y: y + drop, dx: 0, dy: drop - 1, arrow: true },
    ],
  };
}

function firstNewByte({ text, length }: StringPicture, event: ValueEvent | null): number {
  if (event?.kind !== 'rewrite') return event?.kind === 'create' ? 0 : Infinity;
  if (event.how !== 'edited') return 0;
  const differs = [...text].findIndex((character, index) => character !== event.before.text[index]);
  return differs < 0 ? Math.min(event.before.length, length) : differs;
}

export function layOutString(
  picture: StringPicture,
  event: ValueEvent | null,
  width: number,
  words: Words,
): Drawing {
  const before = event?.kind === 'rewrite' ? event.before : null;
  const context = { picture, before, newFrom: firstNewByte(picture, event), width, words };
  const object = row(objectFields(context), OBJECT_Y);
  const caption = (id: string, y: number, text: string, strong: boolean): Partial<Shapes> => ({
    labels: [{ id, x: 0, y, text, anchor: 'start', strong }],
  });
  const { sds, bytes } = picture;
  const isEmbedded = picture.encoding === 'embstr';
  const title = isEmbedded
    ? `redisObject + SDS · ${words.embedded(bytes)}`
    : picture.isShared
      ? words.shared
      : words.object;
  const parts = [caption('object caption', 10, title, true)];

  if (sds === null) {
    parts.push({ boxes: [allocation('object', object), ...object] });
  } else {
    const header = headerFields(context, sds);
    const room = width - 2 * PADDING - header.reduce((sum, one) => sum + one.width, 0);
    const string = row([...header, ...bufferFields(context, sds, room)], SDS_Y);
    const outlines = isEmbedded
      ? [allocation('object', [...object, ...string])]
      : [allocation('object', object), allocation('sds', string)];
    const about = isEmbedded
      ? words.embeddedSds
      : words.separate(`sdshdr${headerBits(sds.headerBytes)}`, bytes - OBJECT_BYTES);
    parts.push(
      { boxes: [...outlines, ...object, ...string] },
      pointer(object.at(-1)!, string[header.length]),
      caption('sds caption', SDS_Y + FIELD_HEIGHT + PADDING + 12, about, !isEmbedded),
    );
  }
  return { ...mergeShapes(...parts), width, height: (sds ? SDS_Y : OBJECT_Y) + FIELD_HEIGHT + PADDING + 26 };
}
