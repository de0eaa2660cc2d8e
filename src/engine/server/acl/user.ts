import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Bytes, bytesToArray, upToNul } from '../../base/bytes';
import type { CommandDeclaration } from '../../catalog/declaration';
import { splitArguments } from '../../protocol/split-arguments';
import { refuseRule } from './rule-error';
import { type Denial, Selector } from './selector';

/** When every selector denies a call, the one that got furthest gives the reason. */
const PROGRESS = { command: 0, key: 1, channel: 2 };

function hashOf(password: Bytes): string {
  return bytesToHex(sha256(bytesToArray(password)));
}

/** `>` and `<` are followed by a password, `#` and `!` by its hash. */
function hashInRule(rule: Bytes): string {
  const text = rule.slice(1);
  if (rule[0] === '>' || rule[0] === '<') return hashOf(text);
  return /^[0-9a-f]{64}$/.test(text)
    ? text
    : refuseRule(
        'The password hash must be exactly 64 characters and contain only lowercase hexadecimal characters',
      );
}

/** A user is changed as a copy, which then takes its place. So a bad rule leaves it as it was. */
export class User {
  isEnabled = false;
  /** Any password will do. */
  needsNoPassword = false;
  passwordHashes = new Set<string>();
  payloadFlag: string | null = null;
  /** The first is the root selector, to which rules outside parentheses apply. */
  selectors: Selector[];
  /** No call can be denied, so dispatch need not ask. */
  isUnrestricted = false;

  constructor(
    readonly name: Bytes,
    private readonly settings: { readonly 'acl-pubsub-default': string },
  ) {
    this.selectors = [this.newSelector()];
  }

  get isOpenToAll(): boolean {
    return this.isEnabled && this.needsNoPassword;
  }

  get flags(): string[] {
    const flags = [this.isEnabled ? 'on' : 'off', this.needsNoPassword ? 'nopass' : null, this.payloadFlag];
    return flags.filter((flag) => flag !== null);
  }

  copy(): User {
    return Object.assign(new User(this.name, this.settings), this, {
      passwordHashes: new Set(this.passwordHashes),
      selectors: this.selectors.map((selector) => selector.copy()),
    });
  }

  /** Throws `RuleError`. */
  apply(rule: Bytes): void {
    const word = upToNul(rule).toLowerCase();
    if (word === 'on' || word === 'off') {
      this.isEnabled = word === 'on';
    } else if (word === 'sanitize-payload' || word === 'skip-sanitize-payload') {
      this.payloadFlag = word;
    } else if (word === 'nopass' || word === 'resetpass') {
      this.needsNoPassword = word === 'nopass';
      this.passwordHashes.clear();
    } else if (rule[0] === '>' || rule[0] === '#') {
      this.passwordHashes.add(hashInRule(rule));
      this.needsNoPassword = false;
    } else if (rule[0] === '<' || rule[0] === '!') {
      if (!this.passwordHashes.delete(hashInRule(rule))) {
        refuseRule('The password you are trying to remove from the user does not exist');
      }
    } else if (rule[0] === '(' && rule.endsWith(')')) {
      const selector = this.newSelector();
      for (const inner of splitArguments(rule.slice(1, -1)) ?? []) selector.apply(inner);
      this.selectors.push(selector);
    } else if (word === 'clearselectors') {
      this.selectors.length = 1;
    } else if (word === 'reset') {
      this.selectors = [this.newSelector()];
      for (const part of ['resetpass', 'off', 'sanitize-payload']) this.apply(part);
    } else if (rule !== '') {
      this.selectors[0].apply(rule);
    }
    this.isUnrestricted = this.selectors[0].allowsAll;
  }

  acceptsPassword(password: Bytes): boolean {
    return this.isEnabled && (this.needsNoPassword || this.passwordHashes.has(hashOf(password)));
  }

  check(command: CommandDeclaration, argv: readonly Bytes[]): Denial | null {
    const denials: Denial[] = [];
    for (const selector of this.selectors) {
      const denial = selector.check(command, argv);
      if (denial === null) return null;
      denials.push(denial);
    }
    return denials.sort((a, b) => PROGRESS[b.reason] - PROGRESS[a.reason] || b.position - a.position)[0];
  }

  /** For SORT's BY and GET, which reach keys that the call does not name. */
  mayReadEveryKey(command: CommandDeclaration, argv: readonly Bytes[]): boolean {
    return this.selectors.some(
      (selector) => selector.readsEveryKey && selector.check(command, argv) === null,
    );
  }

  allowsChannel(name: Bytes, isPattern: boolean): boolean {
    return this.selectors.some((selector) => selector.allowsChannel(name, isPattern));
  }

  /** A line of ACL LIST. */
  describe(): Bytes {
    const [root, ...others] = this.selectors.map((selector) => selector.describe());
    const passwords = [...this.passwordHashes].map((hash) => `#${hash}`);
    return [
      'user',
      this.name,
      ...this.flags,
      ...passwords,
      root,
      ...others.map((rules) => `(${rules})`),
    ].join(' ');
  }

  private newSelector(): Selector {
    return new Selector(this.settings['acl-pubsub-default'] === 'allchannels');
  }
}
