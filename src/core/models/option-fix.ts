import { setTo, type Fix } from '../problem';

/** The fix that sets one option in a model's section of the config. */
export function optionFix(section: string, option: string, value: number | 'auto'): Fix {
  return setTo(`Set ${section}.${option} to ${JSON.stringify(value)}`, [section, option], value);
}
