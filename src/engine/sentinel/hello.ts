import type { Bytes } from '../base/bytes';
import { isArrayReply, isErrorReply, type Reply } from '../protocol/reply';
import { type Address, formatAddress, leadingInteger, readAddress, sameAddress } from './address';
import { adoptEpoch } from './election';
import { emitAbout } from './events';
import type { Group } from './group';
import type { Instance, Peer } from './instance';
import { HELLO_CHANNEL, send } from './links';
import { saveState } from './saved-state';
import type { Sentinel } from './sentinel';
import { switchMaster } from './switch-master';
import { NEVER } from './timings';

// A hello message says who its sender is and which master it believes in:
// `ip,port,id,current epoch,master name,master ip,master port,config epoch`.
const HELLO_FIELDS = 8;

export function sendHello(instance: Instance): void {
  const { group } = instance;
  const { sentinel, currentAddress: master } = group;
  const { options, server } = sentinel;
  const ip = options['announce-ip'] || server.host.network!.ip;
  const port = Number(options['announce-port']) || server.settings.port;
  const about = [group.name, master.ip, master.port, group.configEpoch];
  const hello = [ip, port, sentinel.id, sentinel.currentEpoch, ...about].join(',');
  send(instance, ['PUBLISH', HELLO_CHANNEL, hello], (reply) => {
    if (!isErrorReply(reply)) instance.lastHelloSentAt = sentinel.now;
  });
}

/** News of a promotion does not wait for the next period. */
export function hurryHellos(group: Group): void {
  for (const instance of group.instances) instance.lastHelloSentAt = NEVER;
}

/** Whatever arrives on a hello link, this Sentinel's own messages included. */
export function hearHelloMessage(sentinel: Sentinel, message: Reply): void {
  if (!isArrayReply(message)) return;
  const [kind, , hello] = message;
  if (kind === 'message' && typeof hello === 'string' && !hello.includes(sentinel.id)) {
    readHello(sentinel, hello);
  }
}

/** `sentinelProcessHelloMessage` */
export function readHello(sentinel: Sentinel, hello: Bytes): void {
  const fields = hello.split(',');
  const [ip, port, runId, epoch, name, masterIp, masterPort, configEpoch] = fields;
  const group = sentinel.groups.get(name);
  if (fields.length !== HELLO_FIELDS || group === undefined) return;

  const address = readAddress(ip, port);
  const peer = address && recognisePeer(group, address, runId);
  adoptEpoch(sentinel, leadingInteger(epoch));
  if (peer === null) return;
  peer.lastHelloAt = sentinel.now;
  const master = readAddress(masterIp, masterPort);
  if (master !== null) adoptNewerConfig(peer, master, leadingInteger(configEpoch));
}

/** This is how Sentinels that took no part in a failover, or were away, learn of it. */
function adoptNewerConfig(peer: Peer, master: Address, configEpoch: number): void {
  const { group } = peer;
  if (configEpoch <= group.configEpoch) return;
  group.configEpoch = configEpoch;
  if (sameAddress(master, group.master.address)) return;
  emitAbout(peer, '+config-update-from', '', { epoch: configEpoch });
  switchMaster(group, master);
}

/** No id and no address is ever counted twice, as that would distort the majority. */
function recognisePeer(group: Group, address: Address, runId: Bytes): Peer {
  const atAddress = group.peers.find((peer) => sameAddress(peer.address, address));
  if (atAddress?.runId === runId) return atAddress;

  const { sentinel } = group;
  const hasMoved = group.forgetPeer(runId);
  if (hasMoved) {
    const remark = `ip ${address.ip} port ${address.port} for ${runId}`;
    emitAbout(group.master, '+sentinel-address-switch', remark, { to: formatAddress(address) });
  }
  if (atAddress !== undefined) {
    emitAbout(atAddress, '+sentinel-invalid-addr');
    for (const each of sentinel.groups.values()) each.forgetPeer(atAddress.runId);
  }
  const peer = group.addPeer(address, runId);
  if (hasMoved) updateAddressElsewhere(peer);
  else emitAbout(peer, '+sentinel');
  saveState(sentinel);
  return peer;
}

function updateAddressElsewhere(moved: Peer): void {
  const twins = [...moved.group.sentinel.groups.values()]
    .flatMap((group) => group.peers)
    .filter((peer) => peer !== moved && peer.runId === moved.runId);
  for (const twin of twins) {
    twin.disconnect();
    twin.address = moved.address;
  }
  if (twins.length > 0) {
    emitAbout(moved, '+sentinel-address-update', `${twins.length} additional matching instances`);
  }
}
