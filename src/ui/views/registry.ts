import type { ViewName } from '../../engine/frames/frame';
import type { ViewDefinition } from './definition';
import { valueView } from './value';

/** Every view, in the order of the stage's tabs. */
// prettier-ignore
export const VIEWS: { [View in ViewName]?: ViewDefinition<View> } = {
  // dict

  // scan

  // value
  value: valueView,

  // expiry

  // eviction
};
