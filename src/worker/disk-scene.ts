import { type FileWindow, windowOn } from '../engine/persistence/explain/file-window';
import { type DiskPicture, diskPicture } from '../engine/world/disk/picture';
import type { World } from '../engine/world/world';

export interface FileRequest {
  /** Null, or a file that is gone, stands for the one that matters most now. */
  path: string | null;
  /** The number of the first record. Null is the end of a log, and the beginning of any other file. */
  first: number | null;
}

export interface DiskScene extends DiskPicture {
  opened: (FileWindow & { path: string; followsEnd: boolean }) | null;
}

const INCREMENT = /\.incr(\.aof)?$/;

function mostTelling({ files, persistence }: DiskPicture): string | undefined {
  const paths = files.map(({ path }) => path);
  const log = persistence === null ? paths.findLast((path) => INCREMENT.test(path)) : persistence.aof.path;
  return log ?? paths.find((path) => path === (persistence?.dumpPath ?? 'dump.rdb')) ?? paths[0];
}

/** The disk of the node that is shown, with one of its files opened. It only looks. */
export function diskScene(world: World, request: FileRequest): DiskScene {
  const { disk, network } = world;
  const isRunning = network?.shownNode.process !== null;
  const picture = world.look((server) => diskPicture(disk, isRunning ? server : null));
  const isThere = request.path !== null && disk.size(request.path) !== null;
  const path = isThere ? request.path! : mostTelling(picture);
  const bytes = path === undefined ? null : disk.read(path);
  if (path === undefined || bytes === null) return { ...picture, opened: null };
  const first = isThere ? request.first : null;
  const followsEnd = first === null && INCREMENT.test(path);
  return {
    ...picture,
    opened: { ...windowOn(path, bytes, followsEnd ? Infinity : (first ?? 0)), path, followsEnd },
  };
}
