import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { lessonMarkdown } from './tools/markdown/plugin.ts';

export default defineConfig({
  // Relative paths let dist/ be served from any folder of any static host.
  base: './',
  plugins: [lessonMarkdown(), react()],
  // Monaco is one lazy chunk of about 3.4 MB.
  build: { chunkSizeWarningLimit: 3600, modulePreload: { polyfill: false } },
  worker: { format: 'es' },
  test: {
    include: ['{src,tools}/**/*.test.{ts,tsx}'],
    exclude: ['tools/live/**'],
    setupFiles: ['src/engine/extras.ts'],
    testTimeout: 30_000,
  },
});
