import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { lessonMarkdown } from './tools/markdown/plugin.ts';
import { offline } from './tools/site/offline.ts';
import { securityPolicy } from './tools/site/security-policy.ts';
import { sharedWorkerChunks } from './tools/site/shared-worker-chunks.ts';

export default defineConfig({
  // Relative paths let dist/ be served from any folder of any static host.
  base: './',
  plugins: [lessonMarkdown(), react(), sharedWorkerChunks(), securityPolicy(), offline()],
  // Monaco is one lazy chunk of about 3.4 MB.
  build: {
    chunkSizeWarningLimit: 3600,
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.md' },
  },
  worker: { format: 'es' },
  test: {
    include: ['{src,tools}/**/*.test.{ts,tsx}'],
    exclude: ['tools/{live,package}/**'],
    setupFiles: ['src/engine/extras.ts'],
    testTimeout: 30_000,
  },
});
