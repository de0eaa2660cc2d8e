// Import `kit/drawing` directly, and only from a lazily loaded component: it brings D3 with it.
export { Button } from '../../widgets/Button';
export { default as kit } from './kit.module.css';
export * from './labels';
export * from './Legend';
export * from './rich';
export * from './world';
