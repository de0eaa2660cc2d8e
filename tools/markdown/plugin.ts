import type { Plugin } from 'vite';
import type { Card, Prose } from '../../src/lessons/prose.ts';
import { readProse } from './read-prose.ts';

function cardOf({ title, question, steps }: Prose): Card {
  return { title, question, stepIds: steps.map((step) => step.id) };
}

/** Compiles a lesson's Markdown to data, so that the page needs no parser and a mistake fails the build. */
export function lessonMarkdown(): Plugin {
  return {
    name: 'lesson-markdown',
    transform: {
      filter: { id: /\/src\/lessons\/.+\.md(\?card)?$/ },
      handler(source, id) {
        const prose = readProse(source);
        const data = id.endsWith('?card') ? cardOf(prose) : prose;
        return { code: `export default ${JSON.stringify(data)};`, map: null, moduleType: 'js' };
      },
    },
  };
}
