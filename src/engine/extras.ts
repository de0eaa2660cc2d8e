import { EXTRA_HANDLERS } from './commands/extra-handlers';
import { PERSISTENCE_HANDLERS } from './persistence/handlers';
import { PERSISTENCE } from './persistence/start-up';
import { addFeature, addHandlers } from './redis';
import { REPLICATION_HANDLERS } from './replication/commands';
import { REPLICATION } from './replication/feature';
import { SENTINEL_FEATURE } from './sentinel/feature';
import { provideDisk } from './world/disk/on-demand';
import { SimulatedDisk } from './world/disk/simulated-disk';
import * as readingPictures from './world/probe/reading-pictures';
import { provideReadingPictures } from './world/probe/readings';
import { addLens } from './world/probe/value-picture';
import { quicklistLens } from './world/probe/values/quicklist';
import { streamLens } from './world/probe/values/stream';
import { provideZiplist } from './world/probe/values/ziplist';
import { ZiplistTwin } from './world/probe/values/ziplist-twin';

// Importing this file completes the engine. The page does so on demand, to keep its first load small.
addHandlers({ ...EXTRA_HANDLERS, ...PERSISTENCE_HANDLERS, ...REPLICATION_HANDLERS });
addFeature(PERSISTENCE);
addFeature(REPLICATION);
addFeature(SENTINEL_FEATURE);
addLens(quicklistLens);
addLens(streamLens);
provideDisk(SimulatedDisk);
provideReadingPictures(readingPictures);
provideZiplist(ZiplistTwin);
