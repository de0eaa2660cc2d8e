/** A rule of ACL SETUSER that cannot be applied. The message is Redis's, without its context. */
export class RuleError extends Error {}

export function refuseRule(reason = 'Syntax error'): never {
  throw new RuleError(reason);
}
