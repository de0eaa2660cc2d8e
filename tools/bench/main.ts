import { cpus } from 'node:os';
import { benchBrowser } from './browser';
import { benchCluster } from './cluster';
import { benchCommandGroups } from './command-groups';
import { benchEventLoop } from './event-loop';
import { benchHourOfTraffic } from './history';
import { benchInProcess } from './in-process';
import { benchMillionKeys } from './million-keys';
import { benchOpeningFiles } from './open-files';
import { benchOverTcp } from './over-tcp';
import { installPeers } from './peers';
import { benchRaceSearches } from './races';
import { benchSaveAndLoad } from './save-and-load';
import { benchTraffic } from './traffic';

const BENCHMARKS = new Map([
  ['million', benchMillionKeys],
  ['rdb', benchSaveAndLoad],
  ['files', benchOpeningFiles],
  ['tcp', benchOverTcp],
  ['groups', benchCommandGroups],
  ['process', benchInProcess],
  ['hour', benchHourOfTraffic],
  ['loop', benchEventLoop],
  ['traffic', benchTraffic],
  ['cluster', benchCluster],
  ['races', benchRaceSearches],
  ['browser', benchBrowser],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...BENCHMARKS.keys()];
if (!names.every((name) => BENCHMARKS.has(name))) {
  console.error(`Usage: npm run bench [-- ${[...BENCHMARKS.keys()].join(' ')}]`);
  process.exit(2);
}

if (
  names.some(
    (name) => !['browser', 'cluster', 'files', 'hour', 'loop', 'races', 'rdb', 'traffic'].includes(name),
  )
)
  installPeers();
console.log(`Node ${process.version}, ${cpus().length} ${process.arch} cores`);
for (const name of names) await BENCHMARKS.get(name)!();
