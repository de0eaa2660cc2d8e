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
const BASE = /\.base\.(aof|rdb)$/;

/** The end of the AOF. Straight after a rewrite that is its base, as the increment is still empty. */
function endOfLog({ files, persistence }: DiskPicture): string | undefined {
  const increment = files.findLast(({ path }) =>
    persistence === null ? INCREMENT.test(path) : path === persistence.aof.path,
  );
  const isAllInBase = increment?.written === 0 && persistence?.keys !== 0;
  return ((isAllInBase && files.findLast(({ path }) => BASE.test(path))) || increment)?.path;
}

function mostTelling(picture: DiskPicture): string | undefined {
  const paths = picture.files.map(({ path }) => path);
  const dumpPath = picture.persistence?.dumpPath ?? 'dump.rdb';
  return endOfLog(picture) ?? paths.find((path) => path === dumpPath) ?? paths[0];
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
