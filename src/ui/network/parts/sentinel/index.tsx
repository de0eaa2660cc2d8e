import type { SentinelEvent } from '../../../../engine/sentinel/events';
import type { SentinelPicture } from '../../../../engine/sentinel/picture';
import type { NetworkPart } from '../../part';
import { Beliefs } from './Beliefs';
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
  Detail: Beliefs,
};
