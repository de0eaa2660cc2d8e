import { declareGroup } from '../declaration';

const admin = { since: '2.8.4', flags: ['admin', 'sentinel'] } as const;
const aboutOneMaster = { ...admin, arity: 3, grammar: 'master-name' };

/** Only a Sentinel has these, so they are not among `COMMANDS`. */
export const SENTINEL_COMMANDS = declareGroup('sentinel', {
  sentinel: { ...admin, arity: -2 },
  'sentinel|ckquorum': aboutOneMaster,
  'sentinel|config': { ...admin, arity: -3, since: '6.2.0', grammar: '(GET | SET) [option [value]]' },
  'sentinel|debug': { ...admin, arity: -2, since: '7.0.0', grammar: '[timer milliseconds:int]...' },
  'sentinel|failover': aboutOneMaster,
  'sentinel|flushconfig': { ...admin, arity: 2 },
  'sentinel|get-master-addr-by-name': aboutOneMaster,
  'sentinel|help': { arity: 2, since: '6.2.0', flags: ['loading', 'stale', 'sentinel'] },
  'sentinel|info-cache': { ...admin, arity: -3, since: '3.2.0', grammar: 'master-name...' },
  'sentinel|is-master-down-by-addr': { ...admin, arity: 6, grammar: 'ip port:int epoch:int runid' },
  'sentinel|master': aboutOneMaster,
  'sentinel|masters': { ...admin, arity: 2 },
  'sentinel|monitor': { ...admin, arity: 6, grammar: 'master-name ip port:int quorum:int' },
  'sentinel|myid': { ...admin, arity: 2, since: '6.2.0' },
  'sentinel|pending-scripts': { ...admin, arity: 2 },
  'sentinel|remove': aboutOneMaster,
  'sentinel|replicas': { ...aboutOneMaster, since: '5.0.0' },
  'sentinel|reset': { ...admin, arity: 3, grammar: 'pattern' },
  'sentinel|sentinels': aboutOneMaster,
  'sentinel|set': { ...admin, arity: -5, grammar: 'master-name option value...' },
  'sentinel|simulate-failure': {
    ...admin,
    arity: -3,
    since: '3.2.0',
    grammar: '(CRASH-AFTER-ELECTION | CRASH-AFTER-PROMOTION | HELP)...',
  },
  'sentinel|slaves': {
    ...aboutOneMaster,
    since: '2.8.0',
    deprecated: { since: '5.0.0', use: 'SENTINEL REPLICAS' },
  },
});
