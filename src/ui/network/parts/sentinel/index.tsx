import type { SentinelEvent } from '../../../../engine/sentinel/events';
import type { SentinelPicture } from '../../../../engine/sentinel/picture';
import type { NetworkPart } from '../../part';
import { Beliefs } from './Beliefs';
import { MESSAGES } from './messages';
import { ENGLISH } from './sentences-en';
import { CHINESE } from './sentences-zh';

export const part: NetworkPart<SentinelPicture> = {
  sentences: { en: ENGLISH, zh: CHINESE },
  alarms: [
    '+sdown',
    '+odown',
    '+tilt',
    '-failover-abort-not-elected',
    '-failover-abort-no-good-slave',
    '-failover-abort-slave-timeout',
  ] satisfies SentinelEvent[],
  reliefs: ['+elected-leader', '+promoted-slave', '+switch-master'] satisfies SentinelEvent[],
  caption: ({ epoch, tiltLeftMs }, language) =>
    tiltLeftMs === null ? MESSAGES[language].epoch(epoch) : 'TILT',
  Detail: Beliefs,
};
