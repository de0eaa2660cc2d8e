import type { Bytes } from '../base/bytes';

export interface Address {
  readonly ip: Bytes;
  readonly port: number;
}

const IPV4 = /^((25[0-5]|2[0-4]\d|1?\d?\d)(\.(?!$)|$)){4}$/;
const IPV6 = /^(?=(.*:){2})[\da-f:.]{2,45}$/i;

export function isIp(text: Bytes): boolean {
  return IPV4.test(text) || IPV6.test(text);
}

export function isPort(port: number): boolean {
  return Number.isInteger(port) && port >= 0 && port <= 65_535;
}

/** Null for a host name, which Sentinel does not resolve by default, and for an impossible port. */
export function readAddress(ip: Bytes, port: Bytes): Address | null {
  return isIp(ip) && isPort(leadingInteger(port)) ? { ip, port: leadingInteger(port) } : null;
}

export function sameAddress(first: Address, second: Address): boolean {
  return first.port === second.port && first.ip === second.ip;
}

export function formatAddress({ ip, port }: Address): Bytes {
  return ip.includes(':') ? `[${ip}]:${port}` : `${ip}:${port}`;
}

/** Sentinel reads the numbers of its file, of INFO and of hello messages this leniently (`atoi`). */
export function leadingInteger(text: Bytes): number {
  return parseInt(text, 10) || 0;
}
