import type { ViewName } from '../../engine/frames/frame';
import type { ViewDefinition } from './definition';
import { VIEWS } from './registry';

/** A definition that takes any frame. Callers pass it only its own view's, which the compiler cannot follow. */
export function viewNamed(name: ViewName): ViewDefinition<ViewName> {
  return VIEWS[name] as ViewDefinition<ViewName>;
}

export function allViews(): ViewDefinition<ViewName>[] {
  return Object.values(VIEWS) as ViewDefinition<ViewName>[];
}
