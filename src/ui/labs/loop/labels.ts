import type { Bytes } from '../../../engine/base/bytes';
import type { Settings } from '../../../engine/labs/loop/settings';
import { spellArgument } from '../../../engine/protocol/split-arguments';
import { formatDuration, type Language } from '../../i18n';
import { truncate } from '../../views/kit/labels';

export const POLL_CALLS: Record<Settings['waitsWith'], string> = {
  epoll: 'epoll_wait',
  poll: 'poll',
  select: 'select',
  blocking: 'read',
};

export function formatMicros(micros: number, language: Language): string {
  return formatDuration(micros / 1000, language);
}

export function commandLabel(argv: readonly Bytes[], mostColumns = 40): string {
  return truncate(argv.map(spellArgument).join(' '), mostColumns);
}

/** Redis can be built with `select`, but does not use it on Linux. */
export function isContrast({ waitsWith, storage, lookup }: Settings): boolean {
  return waitsWith !== 'epoll' || storage !== 'memory' || lookup !== 'hash';
}
