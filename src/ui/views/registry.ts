import type { ViewName } from '../../engine/frames/frame';
import type { ViewDefinition } from './definition';
import { clientsView } from './clients';
import { dictView } from './dict';
import { scanView } from './scan';
import { evictionView } from './eviction';
import { expiryView } from './expiry';
import { valueView } from './value';

/** Every view, in the order of the stage's tabs. */
export const VIEWS: { [View in ViewName]: ViewDefinition<View> } = {
  dict: dictView,
  scan: scanView,
  value: valueView,
  expiry: expiryView,
  eviction: evictionView,
  clients: clientsView,
};
