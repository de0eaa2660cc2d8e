import type { Bytes } from '../../base/bytes';
import { persistenceOf } from '../../persistence/persistence';
import { OPTIONS } from '../../server/config/config';
import { LineError } from '../../server/config/file/findings';
import { linesOf } from '../../server/config/file/lines';
import { type ConfigFile, isPattern, readConfigFile } from '../../server/config/file/read-file';
import type { Directive } from '../../server/feature';
import type { SiteNode } from '../site/node';
import type { Site } from '../site/site';

/** Longer than the usual `shutdown-timeout`, for which a master waits for its replicas. */
const PATIENCE_MS = 15_000;
/** The process, the time and the level, which would fill a narrow console. */
const LOG_PREFIX = /^\d+:[A-Z] .*? [.*#-] /;
const OWN_FOLDER = ['.', './', OPTIONS.dir.initial];

/** The file of a node that runs on the defaults. */
export const FIRST_FILE = '# maxmemory 100mb\n# maxmemory-policy allkeys-lru\n# appendonly yes\n';

/** Reads a file as a simulated machine does, which has one folder and no other configuration files. */
export function readOnSimulatedMachine(text: Bytes, isSentinel: boolean): ConfigFile {
  return readConfigFile(text, {
    isSentinel,
    include(path) {
      if (isPattern(path)) return null;
      throw new LineError('Rehash cannot read a second file in the page. Paste its lines here instead');
    },
    consider(name, value) {
      if (name === 'dir' && !OWN_FOLDER.includes(value)) return 'one-folder';
      if (name === 'sentinel') return 'sentinel-state';
      return name === 'bind' ? 'open-network' : null;
    },
  });
}

/** A node that was never given a file shows its directives as one. */
export function configFileOf({ configFile, directives }: SiteNode): Bytes {
  return configFile ?? ([...directives.flatMap(linesOf), ''].join('\n') || FIRST_FILE);
}

/** Kills the process if there is one, and starts another. `directives` take the place of the node's file. */
export function restart(site: Site, node: SiteNode, directives?: readonly Directive[]): void {
  if (directives !== undefined) node.configFile = null;
  if (node.configFile === null) return void node.restart(directives);
  node.kill();
  restartFrom(site, node, node.configFile);
}

/** As `systemctl restart` does, except that a bad file leaves a running server alone. Returns what is printed. */
export function restartFrom(site: Site, node: SiteNode, text: Bytes): Bytes {
  const { directives, faults } = readOnSimulatedMachine(text, node.isSentinel);
  if (faults.length > 0) {
    if (node.process === null) {
      node.configFile = text;
      node.failToStart(faults[0].reason);
    }
    return faults[0].report;
  }
  const { linesLogged } = node;
  const afterLog = (lastLine: Bytes): Bytes => {
    const lines = node.log
      .slice(Math.max(0, node.log.length - (node.linesLogged - linesLogged)))
      .map((line) => line.replace(LOG_PREFIX, ''));
    return [...lines, ...(lines.at(-1)?.endsWith(lastLine) ? [] : [lastLine])].join('\n');
  };
  if (!stop(site, node)) return afterLog('The server did not stop, so it was not restarted.');
  // A bare `sentinel` stands for `--sentinel` on its command line.
  if (node.isSentinel) directives.push(['sentinel', '']);
  node.configFile = text;
  return afterLog(node.restart(directives) ? 'Ready to accept connections' : node.startupError!);
}

/** By a signal, which needs no password and cannot have been renamed. */
function stop(site: Site, node: SiteNode): boolean {
  node.resume();
  const { process } = node;
  if (process === null) return true;
  process.hear(null, () => persistenceOf(process.server).shutdown.onSignal('SIGTERM'));
  site.run(PATIENCE_MS, () => node.process === null);
  // Its last save has put its clock ahead of the others.
  site.runUntil(node.clock.nowMicros);
  return node.process === null;
}
