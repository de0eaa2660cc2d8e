import { sessions } from '../state/sessions';
import { SANDBOX_SEED } from './seed';

/** Shows an empty sandbox at once, and has commands wait until the saved one, if there is one, is back. */
export function startSandbox(): void {
  const session = sessions.sandbox;
  if (session.store.getState().loaded) return;
  session.showPane('stage');
  void session.load({ seed: SANDBOX_SEED, clockRunning: true });
  void session.enqueue(async () => (await import('../storage/keeper')).resumeSandbox());
}
