import type { Note } from '../console/transcript';
import { defineMessages, formatNumber, plural, translated } from '../i18n';

const messages = defineMessages({
  en: {
    stopped: 'Stopped. That action, and any waiting behind it, never happened. All that came before is kept.',
    dropped: (count: number) =>
      `Took back ${count === 0 ? 'the time since then' : plural(count, 'action')} and paused the clock. Click to put back`,
    restored: (count: number) => `Put back ${plural(count, 'action')}.`,
    swapped: (restored: number, dropped: number) =>
      `Put back ${plural(restored, 'action')} in place of the ${plural(dropped, 'action')} since. Click to swap again`,
  },
  zh: {
    stopped: '已停止。这个操作和排在它后面的操作都没有生效，之前的一切都还在。',
    dropped: (count) =>
      `已撤销${count === 0 ? '此后流逝的时间' : ` ${formatNumber(count)} 个操作`}并暂停时钟。点击恢复`,
    restored: (count) => `已恢复 ${formatNumber(count)} 个操作。`,
    swapped: (restored, dropped) =>
      `已恢复 ${formatNumber(restored)} 个操作，并撤销此后的 ${formatNumber(dropped)} 个操作。点击换回`,
  },
});

export function stopNote(): Note {
  return { content: translated((language) => messages[language].stopped) };
}

export function rewriteNote(dropped: number, restored: number, putBack: () => void): Note {
  if (restored === 0) {
    return { content: translated((language) => messages[language].dropped(dropped)), onOpen: putBack };
  }
  if (dropped === 0) return { content: translated((language) => messages[language].restored(restored)) };
  return {
    content: translated((language) => messages[language].swapped(restored, dropped)),
    onOpen: putBack,
  };
}
