import type { Plugin } from 'vite';

const POLICY = {
  // Firefox checks the prefetching of the worker's files against this one.
  'default-src': "'self'",
  'object-src': "'none'",
  'frame-src': "'none'",
  // Lua is WebAssembly.
  'script-src': "'self' 'wasm-unsafe-eval'",
  'worker-src': "'self'",
  'connect-src': "'self'",
  'manifest-src': "'self'",
  'font-src': "'self'",
  // Monaco writes its theme into style elements, and draws its squiggles with data: images.
  'style-src': "'self' 'unsafe-inline'",
  'img-src': "'self' data: blob:",
  'base-uri': "'none'",
  'form-action': "'none'",
};

/** A static host may not let one set headers, so the policy goes into the page. The dev server needs inline scripts. */
export function securityPolicy(): Plugin {
  const content = Object.entries(POLICY)
    .map(([directive, sources]) => `${directive} ${sources}`)
    .join('; ');
  return {
    name: 'security-policy',
    apply: 'build',
    transformIndexHtml: () => [
      { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content }, injectTo: 'head-prepend' },
    ],
  };
}
