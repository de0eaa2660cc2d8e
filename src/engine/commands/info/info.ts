import { type Reply, verbatim } from '../../protocol/reply';
import type { Call, Handlers } from '../../server/call';
import { keyword } from '../arguments';
import type { Section } from './fields';
import {
  clientsSection,
  commandStatsSection,
  errorStatsSection,
  keyspaceSection,
  latencyStatsSection,
  memorySection,
  serverSection,
  statsSection,
} from './sections';

/** Features fill the empty ones through `hooks.info`. */
const SECTIONS: Record<string, Section> = {
  Server: serverSection,
  Clients: clientsSection,
  Memory: memorySection,
  Persistence: () => ({}),
  Stats: statsSection,
  Replication: () => ({}),
  Modules: () => ({}),
  Commandstats: commandStatsSection,
  Errorstats: errorStatsSection,
  Latencystats: latencyStatsSection,
  Cluster: () => ({ cluster_enabled: 0 }),
  Keyspace: keyspaceSection,
};

const ONLY_WHEN_ASKED = new Set(['Commandstats', 'Latencystats']);

/** INFO over these sections, by title. */
export function infoFrom({ argv, server }: Call, sections: Record<string, Section>): Reply {
  const asked = new Set(argv.length === 1 ? ['default'] : argv.slice(1).map(keyword));
  const isWanted = (title: string): boolean =>
    asked.has(title.toLowerCase()) ||
    asked.has('all') ||
    asked.has('everything') ||
    (asked.has('default') && !ONLY_WHEN_ASKED.has(title));

  const texts = Object.entries(sections)
    .filter(([title]) => isWanted(title))
    .map(([title, section]) => {
      const fields = section(server);
      for (const hook of server.hooks.info) hook(title, fields);
      const lines = Object.entries(fields).map(([name, value]) => `${name}:${value}\r\n`);
      return `# ${title}\r\n${lines.join('')}`;
    });
  return verbatim(texts.join('\r\n'));
}

export const INFO_HANDLERS: Handlers = { info: (call) => infoFrom(call, SECTIONS) };
