import type { ComponentType, ReactNode } from 'react';
import type { Milestone } from '../../engine/base/milestone';
import type { NetworkPicture, NodePicture } from '../../engine/world/network/picture';
import type { Language, Localized } from '../i18n';

/**
 * One sentence on what happened and why, by the milestone's kind. `node` is the name of the node that announced
 * it, and every `ip:port` among the details has been replaced by the name of its node.
 */
export type Sentences = Record<string, (details: Milestone['details'], node: string) => ReactNode>;

export interface DetailProps<Detail> {
  detail: Detail;
  node: NodePicture;
  network: NetworkPicture;
  /** The name that the view uses for the node at `ip:port`. */
  nameOf(address: string): string;
}

/** What a feature adds to the Network view. Each `parts/<source of milestones>/index.tsx` exports one as `part`. */
export interface NetworkPart<Detail = never> {
  sentences: Localized<Sentences>;
  /** Kinds of milestone to stress in the list: bad news, and its resolution. */
  alarms?: readonly string[];
  reliefs?: readonly string[];
  /** A few characters for a node's card, such as `0–5460`. */
  caption?(detail: Detail, language: Language): string | null;
  /** The feature's drawing for the chosen node, under the map. It is as wide as the map, from 340 to 700 px. */
  Detail?: ComponentType<DetailProps<Detail>>;
}
