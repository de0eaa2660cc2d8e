import { Config, OPTION_NAMES, type OptionName, OPTIONS } from '../../server/config/config';
import type { Directive } from '../../server/feature';

/**
 * CONFIG REWRITE, for a node whose directives are its configuration file: every option that now differs from
 * `common`, which is read first at each start. Directives that are no option, such as `sentinel`, stay.
 */
export function rewriteDirectives(
  own: readonly Directive[],
  common: readonly Directive[],
  config: Config,
): Directive[] {
  const baseline = new Config(common);
  const changed = (Object.keys(OPTIONS) as OptionName[]).filter(
    (name) => config.text(name) !== baseline.text(name),
  );
  return [
    ...changed.flatMap((name): Directive[] => {
      const setting = [name, config.text(name)] as const;
      // A second `save` would add to the first.
      const adds = OPTIONS[name].accumulates && setting[1] !== '' && common.some(([each]) => each === name);
      return adds ? [[name, ''], setting] : [setting];
    }),
    ...own.filter(([name]) => !OPTION_NAMES.has(name.toLowerCase())),
  ];
}
