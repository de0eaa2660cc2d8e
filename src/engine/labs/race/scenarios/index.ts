import type { Scenario } from '../scenario';
import { INVALIDATION, UPDATE_ORDERS } from './consistency';
import { FAILING_SERVERS, ONE_NODE_LOCKS } from './locks';
import { LOST_UPDATES } from './updates';

const ALL = { ...UPDATE_ORDERS, ...INVALIDATION, ...LOST_UPDATES, ...ONE_NODE_LOCKS, ...FAILING_SERVERS };

export type ScenarioName = keyof typeof ALL;

export const SCENARIOS: Record<ScenarioName, Scenario> = ALL;

const namesIn = (scenarios: object): ScenarioName[] => Object.keys(scenarios) as ScenarioName[];

export const SCENARIO_NAMES = namesIn(ALL);

export const GROUPS = {
  orders: namesIn(UPDATE_ORDERS),
  invalidation: namesIn(INVALIDATION),
  updates: namesIn(LOST_UPDATES),
  locks: namesIn(ONE_NODE_LOCKS),
  servers: namesIn(FAILING_SERVERS),
};

export type GroupName = keyof typeof GROUPS;
