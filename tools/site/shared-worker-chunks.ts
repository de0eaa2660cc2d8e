import { resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';

const WORKER_URL = "new URL('../../worker.ts', import.meta.url)";
const HEADLESS_FOLDER = 'assets/headless/';

function needsPage({ moduleIds }: Rolldown.PreRenderedChunk): boolean {
  return moduleIds.some((id) => id.includes('/src/ui/'));
}

/**
 * Builds the engine's worker together with the page, where Vite would build it apart. What both use, such as the
 * catalog of commands, is then downloaded once.
 */
export function sharedWorkerChunks(): Plugin {
  return {
    name: 'shared-worker-chunks',
    apply: 'build',
    enforce: 'pre',
    config: () => ({
      build: {
        // Preloading goes through `document`, which a worker lacks.
        modulePreload: {
          resolveDependencies: (file, imports) => (file.startsWith(HEADLESS_FOLDER) ? [] : imports),
        },
        rolldownOptions: {
          output: {
            chunkFileNames: (chunk) => `${needsPage(chunk) ? 'assets/' : HEADLESS_FOLDER}[name]-[hash].js`,
          },
        },
      },
    }),
    // Otherwise the worker's files would be asked for only once the page has run, and its imports later still.
    transformIndexHtml: (_, { bundle = {}, chunk: page }) => {
      const worker = Object.values(bundle).find((file) => file.type === 'chunk' && file.name === 'worker');
      if (worker?.type !== 'chunk') return [];
      return [worker.fileName, ...worker.imports]
        .filter((file) => !page?.imports.includes(file))
        .map((file) => ({ tag: 'link', attrs: { rel: 'prefetch', href: `./${file}` }, injectTo: 'head' }));
    },
    transform: {
      filter: { id: /worker-link\.ts$/ },
      handler(code, id) {
        const worker = this.emitFile({
          type: 'chunk',
          id: resolve(id, '../../../worker.ts'),
          name: 'worker',
        });
        return { code: code.replace(WORKER_URL, `import.meta.ROLLUP_FILE_URL_${worker}`), map: null };
      },
    },
  };
}
