import { formatDuration, formatNumber, plural } from '../../../i18n';
import { bold, code, rich } from '../../../views/kit/rich';
import { underTheirNames } from './sentences';

const time = (ms: string | number): string => formatDuration(Number(ms), 'en');

export const ENGLISH = underTheirNames({
  '+monitor': ({ node, group, quorum }, self) =>
    rich`${self} watches ${node} as ${code(group)}, with a quorum of ${quorum}.`,
  '-monitor': ({ group }, self) => rich`${self} stops watching ${code(group)}.`,
  '+set': ({ setting }, self) => rich`${self} alone now has ${code(setting)}.`,
  '+reset-master': ({ group }, self) =>
    rich`${self} forgets the replicas and Sentinels of ${code(group)}, and will find again those that are there.`,
  '+slave': ({ node }, self) => `${self} lists ${node} as a replica.`,
  '+sentinel': ({ node }, self) => `${self} learns of ${node} from its hello message.`,
  '+sentinel-address-switch': ({ to }, self) =>
    `${self} hears a Sentinel that it knows from a new address: ${to}.`,
  '+sentinel-address-update': ({ node }, self) =>
    `${self} uses the new address of ${node} for its other masters too.`,
  '+sentinel-invalid-addr': ({ node }, self) =>
    `${self} hears a new id from ${node}, and forgets the old one.`,
  '+reboot': ({ node }, self) => `${self} sees a new run id in the INFO of ${node}: it has restarted.`,

  '+sdown': ({ node, downAfterMs }, self) =>
    downAfterMs === undefined
      ? rich`${self} thinks that ${bold(node)} is down: it answers, but has long been unfit to be the master.`
      : rich`${self} thinks that ${bold(node)} is down: no valid reply to PING for ${time(downAfterMs)}.`,
  '-sdown': ({ node }, self) => `${self} hears from ${node} again.`,
  '+odown': ({ node, reports, quorum }, self) =>
    rich`${self} counts ${bold(plural(Number(reports), 'Sentinel'))} that cannot reach ${bold(node)}, and the quorum is ${quorum}: objectively down.`,
  '-odown': ({ node }, self) => `${self} no longer has a quorum of reports against ${node}.`,
  '+tilt': ({ gapMs, periodMs }, self) =>
    `${self} finds that ${time(gapMs)} passed between two ticks. It distrusts its clock, and concludes nothing for ${time(periodMs)}.`,
  '-tilt': (_, self) => `${self} trusts its clock again.`,

  '+new-epoch': ({ epoch }, self) => `${self} moves to epoch ${epoch}.`,
  '+try-failover': ({ epoch }, self) => rich`${bold(self)} stands for election in epoch ${epoch}.`,
  '+vote-for-leader': ({ node, epoch }, self) =>
    rich`${self} gives its one vote of epoch ${epoch} to ${bold(node ?? 'itself')}.`,
  '+elected-leader': ({ votes, voters, needed, epoch, forced }, self) =>
    forced
      ? rich`${bold(self)} leads epoch ${epoch} without an election, as ${code('SENTINEL FAILOVER')} told it to.`
      : rich`${bold(self)} leads epoch ${epoch} with ${votes} of ${voters} votes. It needed ${needed}.`,
  '-failover-abort-not-elected': ({ votes, voters, needed }, self) =>
    rich`${self} gives up with ${bold(votes)} of ${voters} votes. It needed ${needed}.`,

  '+failover-state-select-slave': (_, self) => `${self} ranks the replicas.`,
  '+selected-slave': ({ node, by, priority, offset }, self) =>
    rich`${self} chooses ${bold(node)}: ${
      {
        priority: `its priority number, ${priority}, is the lowest`,
        offset: `priorities are equal, and its offset, ${formatNumber(Number(offset))}, is the highest`,
        'run-id': 'priorities and offsets are equal, and its run id is the smallest',
      }[by] ?? 'no other replica is eligible'
    }.`,
  '-failover-abort-no-good-slave': (_, self) => `${self} gives up: no replica is eligible.`,
  '+failover-state-send-slaveof-noone': ({ node }, self) => `${self} is about to promote ${node}.`,
  '+failover-state-wait-promotion': ({ node }, self) =>
    rich`${self} sends ${code('SLAVEOF NO ONE')} to ${node}, and watches its INFO.`,
  '-failover-abort-slave-timeout': (_, self) =>
    rich`${self} gives up: the chosen replica did not become a master within ${code('failover-timeout')}.`,
  '+promoted-slave': ({ node, epoch }, self) =>
    rich`${self} sees that ${bold(node)} is now a master, and spreads the news with config epoch ${epoch}.`,

  '+failover-state-reconf-slaves': ({ parallelSyncs }, self) =>
    `${self} will repoint the other replicas, ${parallelSyncs} at a time.`,
  '+slave-reconf-sent': ({ node, to }, self) => `${self} tells ${node} to replicate ${to}.`,
  '+slave-reconf-sent-be': ({ node, to }, self) =>
    `${self} tells ${node} to replicate ${to}, and does not wait.`,
  '+slave-reconf-inprog': ({ node }, self) => `${self} sees that ${node} has taken the new master.`,
  '+slave-reconf-done': ({ node }, self) => `${self} sees that ${node} is in sync.`,
  '-slave-reconf-sent-timeout': ({ node }, self) => `${self} stops waiting for ${node} to obey.`,
  '+failover-end-for-timeout': (_, self) =>
    rich`${self} has used up ${code('failover-timeout')} on the replicas.`,
  '+failover-end': (_, self) => `${self} ends the failover.`,

  '+config-update-from': ({ node, epoch }, self) =>
    `${self} hears config epoch ${epoch} from ${node}. That is newer than its own, so it wins.`,
  '+switch-master': ({ from, to }, self) =>
    rich`${self} now has ${bold(to)} as the master, in place of ${from}.`,
  '+convert-to-slave': ({ node, to }, self) =>
    rich`${self} finds that ${bold(node)} still calls itself a master, and makes it a replica of ${to}.`,
  '+fix-slave-config': ({ node, to }, self) =>
    `${self} finds ${node} following the wrong master, and points it at ${to}.`,
});
