import type { Bytes } from './base/bytes';
import type { Host } from './base/host';
import { EVERYDAY_HANDLERS } from './commands/handlers';
import { requireScripting, savedLibrariesOf, SCRIPTING_HANDLERS } from './scripting/loader';
import type { Handler, Handlers } from './server/call';
import { Config } from './server/config/config';
import type { Directive, Feature, Startup } from './server/feature';
import { Server } from './server/server';
import { DEFAULT_HASH_SEED } from './structures/siphash';

export interface RedisOptions {
  /** 32 hex digits. Real Redis draws one at every start. */
  hashSeed?: string;
  /** Names and values, as in redis.conf. */
  directives?: Iterable<Directive>;
  isSentinel?: boolean;
  /** For this node only. They come after the features that every node has. */
  ownFeatures?: readonly Feature[];
  /** Lets an onlooker hook in before the node reads its files. */
  beforeStart?: (server: Server) => void;
}

const handlers = new Map<string, Handler>(Object.entries({ ...EVERYDAY_HANDLERS, ...SCRIPTING_HANDLERS }));

/** For code that arrives later. Nodes that are running already get these commands too. */
export function addHandlers(added: Handlers): void {
  for (const [name, handler] of Object.entries(added)) handlers.set(name, handler);
}

const features: Feature[] = [];
const attachments = new WeakMap<Server, { startup: Startup; count: number }>();

/** Features attach and start in the order of these calls. A running node gets one before its next request. */
export function addFeature(feature: Feature): void {
  features.push(feature);
}

/** Gives a running node the features that have arrived since it started. */
function attachFeatures(server: Server): void {
  const attached = attachments.get(server)!;
  while (attached.count < features.length) features[attached.count++].attach(server, attached.startup);
}

/** Assembles one node. Throws `StartupError` for a bad directive. */
export function createRedis(
  host: Host,
  {
    hashSeed = DEFAULT_HASH_SEED,
    directives = [],
    isSentinel = false,
    ownFeatures = [],
    beforeStart,
  }: RedisOptions = {},
): Server {
  const startup = { directives: [...directives], isSentinel };
  const allFeatures = [...features, ...ownFeatures];
  const ownDirectives = allFeatures.flatMap((feature) => feature.ownDirectives ?? []);
  const config = new Config(
    startup.directives.filter(([name]) => !ownDirectives.includes(name.toLowerCase())),
  );
  const server = new Server(host, config, hashSeed, handlers);
  server.snapshots.libraries = savedLibrariesOf(server);
  attachments.set(server, { startup, count: 0 });
  attachFeatures(server);
  for (const feature of ownFeatures) feature.attach(server, startup);
  beforeStart?.(server);
  for (const feature of allFeatures) feature.start?.(server, startup);
  return server;
}

/** Throws `NotLoaded` if a request needs code that has not arrived. EXEC's commands were checked when queued. */
export function checkLoadedFor(server: Server, argv: readonly Bytes[]): void {
  attachFeatures(server);
  const command = server.commands.calledBy(argv);
  if (command === undefined || command.subcommands !== null) return;
  if (command.declaration.group === 'scripting') requireScripting(server);
  server.commands.bind(command);
}

/** Throws `NotLoaded` if a save point could be reached by then, and its code has not arrived. */
export function checkLoadedUntil(server: Server, untilMicros: number): void {
  attachFeatures(server);
  server.snapshots.checkLoadedAt(untilMicros / 1e6);
}
