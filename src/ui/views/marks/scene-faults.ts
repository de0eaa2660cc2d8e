import { type Area, type Scene, textWidth } from './mark';

/** The proportional font is narrower than the monospace one that `textWidth` measures. */
const PROPORTIONAL = 0.88;

function overlap(a: Area, b: Area): boolean {
  return (
    a.x + 0.5 < b.x + b.width &&
    b.x + 0.5 < a.x + a.width &&
    a.y + 0.5 < b.y + b.height &&
    b.y + 0.5 < a.y + a.height
  );
}

/** Words that leave the picture, or that touch other words or a line. */
export function faultsIn(scene: Scene, sceneWidth: number): string[] {
  const marks = [...scene.backdrop, ...scene.keys];
  const texts = marks.flatMap((mark) =>
    (mark.words ?? []).map(({ x, y, text, size, anchor, style }) => {
      const width = textWidth(text, size) * (style === 'caption' || style === 'heading' ? PROPORTIONAL : 1);
      const left = mark.x + x - width * { start: 0, middle: 0.5, end: 1 }[anchor];
      return { text, x: left, y: mark.y + y - size / 2, width, height: size };
    }),
  );
  const lines = marks.filter(({ look }) => look === 'rule').map((mark) => ({ ...mark, text: mark.id }));
  return texts.flatMap((words, index) => {
    const isInside =
      words.x >= -1 &&
      words.x + words.width <= sceneWidth + 1 &&
      words.y >= 0 &&
      words.y + words.height <= scene.height;
    const touched = [...texts.slice(index + 1), ...lines].filter((other) => overlap(words, other));
    return [
      ...(isInside ? [] : [`${words.text} is outside`]),
      ...touched.map(({ text }) => `${words.text} touches ${text}`),
    ];
  });
}
