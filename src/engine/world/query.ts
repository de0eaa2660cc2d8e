import type { Bytes } from '../base/bytes';
import type { PictureOf, ViewName } from '../frames/frame';
import type { Subject } from '../frames/subject';

export interface Query<View extends ViewName = ViewName> {
  view: View;
  subject: Subject;
  /** Where to centre the detail window of a large structure: a bucket index or a rank. */
  position?: number;
}

/** The present state. `picture` is null when the subject is gone or has no such structure. */
export interface Inspection<View extends ViewName = ViewName> {
  view: View;
  subject: Subject;
  picture: PictureOf<View> | null;
}

export interface KeySummary {
  key: Bytes;
  type: string;
  encoding: string;
}
