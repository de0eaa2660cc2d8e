import type { Language, Localized } from './messages';

/** By their most decimals. Making a format takes far longer than using one. */
const NUMBER_FORMATS: Intl.NumberFormat[] = [];

/** English and Chinese group digits alike. */
export function formatNumber(value: number, maximumFractionDigits = 2): string {
  NUMBER_FORMATS[maximumFractionDigits] ??= new Intl.NumberFormat('en', { maximumFractionDigits });
  return NUMBER_FORMATS[maximumFractionDigits].format(value);
}

/** `share` is from 0 to 1. */
export function formatPercent(share: number, maximumFractionDigits = 0): string {
  return `${formatNumber(share * 100, maximumFractionDigits)}%`;
}

/** "1 key", "2 keys": for English messages. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

function threeDigits(value: number): string {
  const size = Math.abs(value);
  return formatNumber(value, size >= 100 ? 0 : size >= 10 ? 1 : 2);
}

const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

/** In powers of 1,024, as `maxmemory 1mb` and INFO count. */
export function formatByteSize(bytes: number): string {
  let unit = 0;
  while (unit < BYTE_UNITS.length - 1 && Math.abs(bytes) >= 1024 ** (unit + 1)) unit++;
  return `${threeDigits(bytes / 1024 ** unit)} ${BYTE_UNITS[unit]}`;
}

const TIME_UNITS: (Localized & { ms: number })[] = [
  { ms: 86_400_000, en: 'd', zh: '天' },
  { ms: 3_600_000, en: 'h', zh: '小时' },
  { ms: 60_000, en: 'min', zh: '分钟' },
  { ms: 1000, en: 's', zh: '秒' },
  { ms: 1, en: 'ms', zh: '毫秒' },
  { ms: 0.001, en: 'µs', zh: '微秒' },
];

/** In the largest unit that fits, to three digits: "250 µs", "1.5 s". */
export function formatDuration(ms: number, language: Language): string {
  const size = ms === 0 ? 1 : Math.abs(ms);
  const unit = TIME_UNITS.find((candidate) => size >= candidate.ms) ?? TIME_UNITS[TIME_UNITS.length - 1];
  return `${threeDigits(ms / unit.ms)} ${unit[language]}`;
}

/** As a stopwatch shows it: "01:05.2", with hours in front once there are any. */
export function formatClock(ms: number): string {
  const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0');
  const hours = Math.floor(ms / 3_600_000);
  const rest = `${twoDigits((ms / 60_000) % 60)}:${twoDigits((ms / 1000) % 60)}.${Math.floor(ms / 100) % 10}`;
  return hours > 0 ? `${hours}:${rest}` : rest;
}
