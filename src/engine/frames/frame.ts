import type { ClientsEvent, ClientsPicture } from './clients';
import type { DictEvent, DictPicture } from './dict';
import type { EvictionEvent, EvictionPicture } from './eviction';
import type { ExpiryEvent, ExpiryPicture } from './expiry';
import type { ScanEvent, ScanPicture } from './scan';
import type { Subject } from './subject';
import type { ValueEvent, ValuePicture } from './value';

interface Views {
  dict: { event: DictEvent; picture: DictPicture };
  scan: { event: ScanEvent; picture: ScanPicture };
  value: { event: ValueEvent; picture: ValuePicture };
  expiry: { event: ExpiryEvent; picture: ExpiryPicture };
  eviction: { event: EvictionEvent; picture: EvictionPicture };
  clients: { event: ClientsEvent; picture: ClientsPicture };
}

export type ViewName = keyof Views;
export type EventOf<View extends ViewName> = Views[View]['event'];
export type PictureOf<View extends ViewName> = Views[View]['picture'];

/** One moment worth seeing: what happened, and a bounded picture of the structure around that place. */
export type Frame<View extends ViewName = ViewName> = {
  [Name in View]: { view: Name; subject: Subject; event: EventOf<Name>; picture: PictureOf<Name> };
}[View];
