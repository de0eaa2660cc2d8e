import { expose } from 'comlink';
import { api } from './worker/api';
import { withCodeOnDemand } from './worker/on-demand';

expose(withCodeOnDemand(api));
