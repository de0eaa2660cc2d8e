import { type Bytes, bytesFromText, textFromBytes } from '../engine/base/bytes';
import { OPTION_NAMES, OPTIONS } from '../engine/server/config/config';
import type { ConfigFile } from '../engine/server/config/file/read-file';
import type { Domain } from '../engine/server/config/option';
import { configFileOf, FIRST_FILE, readOnSimulatedMachine } from '../engine/world/network/config-files';
import type { NodeNumber } from '../engine/world/network/move';
import type { World } from '../engine/world/world';

export interface OptionGuide {
  name: string;
  /** The present name, which differs if `name` is an older one. */
  presentName: string;
  initial: Bytes;
  takes?: Domain;
  /** CONFIG SET refuses it. */
  needsRestart: boolean;
}

/** The redis.conf of the node that the views show. */
export interface ShownFile {
  text: string;
  /** The node was given this very text. Otherwise it is made from the node's directives. */
  isGiven: boolean;
  node: NodeNumber;
  isAlone: boolean;
  isRunning: boolean;
  isSentinel: boolean;
}

export type ConfigFindings = Omit<ConfigFile, 'directives'>;

const MOST_FINDINGS = 200;

export function optionGuides(): OptionGuide[] {
  return [...OPTION_NAMES]
    .filter(([, presentName]) => !OPTIONS[presentName].hidden)
    .map(([name, presentName]) => {
      const { initial, takes, immutable, protected: isProtected } = OPTIONS[presentName];
      return { name, presentName, initial, takes, needsRestart: immutable ?? isProtected ?? false };
    });
}

export function shownFile({ network }: World): ShownFile {
  if (network === null)
    return { text: FIRST_FILE, isGiven: false, node: 1, isAlone: true, isRunning: true, isSentinel: false };
  const node = network.shownNode;
  const bytes = configFileOf(node);
  return {
    text: textFromBytes(bytes) ?? bytes,
    isGiven: node.configFile !== null,
    node: node.id + 1,
    isAlone: network.nodes.length === 1,
    isRunning: node.process !== null,
    isSentinel: node.isSentinel,
  };
}

export function checkConfigFile(text: string, isSentinel: boolean): ConfigFindings {
  const { faults, remarks } = readOnSimulatedMachine(bytesFromText(text), isSentinel);
  return { faults: faults.slice(0, MOST_FINDINGS), remarks: remarks.slice(0, MOST_FINDINGS) };
}
