import { expose } from 'comlink';
import { api } from './worker/api';
import { withScriptingOnDemand } from './worker/scripting';

expose(withScriptingOnDemand(api));
