import { dropLastCommand } from '../disk/drop-last-command';
import { restart } from './config-files';
import type { Deployment } from './deployment';
import { isMinor } from './minor';
import type { NetworkMove } from './move';
import { addNode } from './presets';

const LONGEST_WAIT_FOR_EVENT_MS = 60_000;

/** The moves that concern the machines, and no console or view. */
export type SiteMove = Exclude<NetworkMove, { kind: 'preset' | 'attach' | 'show' | 'restart-from' }>;

export function carryOut({ site, writer }: Deployment, move: SiteMove): void {
  const { nodes } = site;
  switch (move.kind) {
    case 'add':
      return addNode(site, move, nodes[(move.beside ?? 1) - 1]);
    case 'restart':
      return restart(site, nodes[move.node - 1], move.directives);
    case 'partition': {
      const group = move.nodes.map((number) => nodes[number - 1]);
      site.partition(move.withWriter ? [...group, site.clientMachine] : group);
      const others = group
        .slice(1)
        .map(({ address }) => address)
        .join(' ');
      if (group.length > 0)
        site.announce(group[0], { source: 'process', kind: 'partitioned', details: { others } });
      return;
    }
    case 'heal': {
      const group = (move.nodes?.map((number) => nodes[number - 1]) ?? nodes).filter(
        ({ machine }) => machine.side !== 0,
      );
      site.heal(move.nodes && group);
      for (const node of group) site.announce(node, { source: 'process', kind: 'rejoined', details: {} });
      return;
    }
    case 'delay':
      site.delay(nodes[move.node - 1], move.ms);
      return site.announce(nodes[move.node - 1], {
        source: 'process',
        kind: 'delayed',
        details: { ms: move.ms },
      });
    case 'set-disk': {
      const { disk } = nodes[move.node - 1];
      if (move.fsyncMs !== undefined) disk.fsyncMicros = Math.round(move.fsyncMs * 1000);
      disk.isFull = move.isFull ?? disk.isFull;
      return;
    }
    case 'drop-last-command': {
      const { disk, process } = nodes[move.node - 1];
      return process === null ? dropLastCommand(disk) : undefined;
    }
    case 'start-writer':
      return writer.start(move);
    case 'stop-writer':
      return writer.stop();
    case 'next-event': {
      let hasHappened = false;
      site.onMilestone.push(
        (each) => (hasHappened ||= move.until === undefined ? !isMinor(each) : each.kind === move.until),
      );
      site.run(LONGEST_WAIT_FOR_EVENT_MS, () => hasHappened);
      return void site.onMilestone.pop();
    }
    case 'cut-power':
      return nodes[move.node - 1].cutPower(move.tear);
    case 'resume':
      nodes[move.node - 1].resume();
      return void site.run(0);
    default:
      return nodes[move.node - 1][move.kind]();
  }
}
