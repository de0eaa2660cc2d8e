import { formatDuration, type Language } from '../../i18n';

/** Seconds up to ten minutes, as TTL and OBJECT IDLETIME count them: "100 s" rather than "1.67 min". */
export function shortTime(ms: number, language: Language): string {
  if (ms !== 0 && (ms < 60_000 || ms >= 600_000)) return formatDuration(ms, language);
  return `${Math.round(ms / 1000)} ${language === 'zh' ? '秒' : 's'}`;
}
