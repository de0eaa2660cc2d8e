import type { Action } from '../engine/world/action';
import type { KeyFilter } from '../engine/world/inspect';
import type { NetworkPicture } from '../engine/world/network/picture';
import type { WorldStatus } from '../engine/world/outcome';
import type { Inspection, KeySummary, Query } from '../engine/world/query';
import type { ConfigFindings, OptionGuide, ShownFile } from './config-file';
import { datasetCalls } from './datasets';
import type { DiskScene, FileRequest } from './disk-scene';
import type { KeyPage, PageRequest } from './key-pages';
import { drillCalls } from './drill';
import { lessonCalls } from './lessons';
import type { PageOutcome } from './page-outcome';
import { concluded, replayCalls } from './replay';
import { workloadCalls } from './workloads';
import { loadWorld, timed, type WorldId, worldOf, type WorldSetup } from './worlds';

export type { KeyFilter, PageOutcome, WorldId, WorldSetup };

/** Everything that the page can ask of the worker. */
export const api = {
  ...datasetCalls,
  ...drillCalls,
  ...lessonCalls,
  ...replayCalls,
  ...workloadCalls,

  load(id: WorldId, setup: WorldSetup): WorldStatus {
    return loadWorld(id, setup).status();
  },

  perform(id: WorldId, action: Action): PageOutcome {
    return concluded(
      id,
      timed(id, (world) => world.perform(action)),
    );
  },

  inspect(id: WorldId, query: Query): Inspection {
    return worldOf(id).inspect(query);
  },

  /** Null if the page has the present picture already. */
  labPicture(
    id: WorldId,
    lab: string,
    knownRevision?: number,
  ): { revision: number; picture: unknown } | null {
    const bench = worldOf(id).bench(lab);
    return bench.revision === knownRevision ? null : { revision: bench.revision, picture: bench.picture() };
  },

  networkPicture(id: WorldId): NetworkPicture {
    return worldOf(id).networkPicture();
  },

  async diskScene(id: WorldId, request: FileRequest): Promise<DiskScene> {
    return (await import('./disk-scene')).diskScene(worldOf(id), request);
  },

  async shownConfigFile(id: WorldId): Promise<ShownFile> {
    return (await import('./config-file')).shownFile(worldOf(id));
  },

  async checkConfigFile(text: string, isSentinel: boolean): Promise<ConfigFindings> {
    return (await import('./config-file')).checkConfigFile(text, isSentinel);
  },

  async optionGuides(): Promise<OptionGuide[]> {
    return (await import('./config-file')).optionGuides();
  },

  async keyPage(id: WorldId, request: PageRequest): Promise<KeyPage | number> {
    return (await import('./key-pages')).keyPage(worldOf(id), request);
  },

  keys(id: WorldId, db: number, filter: KeyFilter): KeySummary[] {
    return worldOf(id).keys(db, filter);
  },
};

export type Api = typeof api;
