import type { ComponentType, ReactNode } from 'react';
import type { ValueEvent, ValuePicture } from '../../../engine/frames/value';
import type { Localized } from '../../i18n';
import type { ViewProps } from '../definition';

export type PictureKind = ValuePicture['kind'];
export type PictureOfKind<Kind extends PictureKind> = Extract<ValuePicture, { kind: Kind }>;

export interface EncodingProps<Kind extends PictureKind> extends ViewProps<'value'> {
  picture: PictureOfKind<Kind>;
}

/** One sentence on the event or, without one, on the present state. `key` is the key's name, marked up. */
export type Describe<Kind extends PictureKind> = (
  picture: PictureOfKind<Kind>,
  event: ValueEvent | null,
  key: ReactNode,
) => ReactNode;

/** What the folder of one kind of picture exports. */
export interface Encoding<Kind extends PictureKind> {
  Picture: ComponentType<EncodingProps<Kind>>;
  describe: Localized<Describe<Kind>>;
}
