import type { EncodingPicture, ValueEvent } from '../../../../engine/frames/value';
import type { Language } from '../../../i18n';
import type { Size } from '../../definition';
import type { Drawing } from '../diagram/shapes';
import { intsetContent } from '../intset/content';
import { listpackContent } from '../listpack/content';
import { layOutBytes } from '../packed/byte-rows';
import { layOutQuicklist } from '../quicklist/layout';
import { words as quicklistWords } from '../quicklist/words';
import { layOutSkiplist } from '../skiplist/layout';
import { words as skiplistWords } from '../skiplist/words';
import { layOutStream } from '../stream/layout';
import { words as streamWords } from '../stream/words';
import { layOutString } from '../string/layout';
import { words as stringWords } from '../string/words';
import { layOutSummary } from '../summary/layout';

/** The diagram of a value in any encoding. */
export function layOut(
  picture: EncodingPicture,
  event: ValueEvent | null,
  size: Size,
  language: Language,
): Drawing {
  switch (picture.kind) {
    case 'listpack':
      return layOutBytes(listpackContent(picture, event, language), size);
    case 'intset':
      return layOutBytes(intsetContent(picture, event, language), size);
    case 'quicklist':
      return layOutQuicklist(picture, event, size, quicklistWords[language]);
    case 'skiplist':
      return layOutSkiplist(picture, event, size, skiplistWords[language]);
    case 'stream':
      return layOutStream(picture, event, size, streamWords[language]);
    case 'string':
      return layOutString(picture, event, size.width, stringWords[language]);
    case 'summary':
      return layOutSummary(picture, size);
  }
}
