import { defineConfig } from 'vite';

/** A larger young generation spares a busy TCP server most of its garbage collections. */
const SHEBANG = '#!/usr/bin/env -S node --min-semi-space-size=32 --max-semi-space-size=32';

/** The `rehash` command, as plain JavaScript in bin/. */
export default defineConfig({
  publicDir: false,
  // Lua's package stays whole, as its WebAssembly is read from there.
  ssr: { noExternal: true, external: ['wasmoon-lua5.1'] },
  build: {
    ssr: 'tools/cli/main.ts',
    outDir: 'bin',
    target: 'node20',
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      output: { entryFileNames: 'rehash.js', codeSplitting: false, postBanner: SHEBANG },
    },
  },
});
