import type { SdsPicture, StringPicture } from '../../../frames/encodings';
import { firstHeaderBytes, Sds, trimmedCapacity } from '../../../structures/sds';
import { StringValue } from '../../../values/string';
import { clipped } from '../clip';
import { type LensMaker, type Moment, outlineOf } from './encoding';

const END_BYTES = 256;
const EMBSTR_HEADER_BYTES = 3;

function pictureSds({ content, encoding, length }: StringValue): SdsPicture | null {
  if (content instanceof Sds) return { headerBytes: content.headerBytes, capacity: content.array.length };
  if (encoding === 'int') return null;
  if (encoding === 'embstr') return { headerBytes: EMBSTR_HEADER_BYTES, capacity: length };
  return { headerBytes: firstHeaderBytes(length), capacity: trimmedCapacity(length) };
}

function pictureString(value: StringValue): StringPicture {
  const { content, length, isShared, lru } = value;
  // Reading all of a huge SDS would copy it.
  const isLong = content instanceof Sds && length > 2 * END_BYTES;
  const text = isLong ? content.slice(0, END_BYTES) + content.slice(length - END_BYTES) : value.text;
  return { kind: 'string', ...outlineOf(value), text: clipped(text), isShared, lru, sds: pictureSds(value) };
}

export const stringLens: LensMaker = (value) => {
  if (!(value instanceof StringValue)) return null;
  return {
    picture: () => pictureString(value),
    watch: () => {
      const before = pictureString(value);
      return (now): Moment[] | null => {
        if (!(now instanceof StringValue)) return null;
        const picture = pictureString(now);
        if (now === value && picture.text === before.text && picture.length === before.length) return [];
        const how = now.content instanceof Sds ? 'edited' : now === value ? 'reused' : 'replaced';
        const rewrite: Moment = { event: { kind: 'rewrite', how, before }, picture };
        // A new encoding plays as a before and after.
        return picture.encoding === before.encoding
          ? [rewrite]
          : [{ event: { kind: 'look' }, picture: before }, rewrite];
      };
    },
  };
};
