import type { Source } from './mapping.js';
import { converted, isSet, read, textOf, unknown } from './sources.js';

/** Reads `source` where `test` gives the text `wanted`, in any case. */
export function where(test: Source, wanted: string, source: Source): Source {
  return (subject) => {
    const value = read(test, subject);
    if (value?.kind === 'unknown') return unknown(value.at);
    return textOf(value)?.toLowerCase() === wanted.toLowerCase() ? read(source, subject) : undefined;
  };
}

/** Unknown where any of these is set: the setting is then inherited from a snapshot, a template or a primary. */
export function inherited(...origins: Source[]): Source {
  return (subject) => {
    const origin = origins.map((each) => read(each, subject)).find((value) => value && textOf(value) !== '');
    return origin && unknown(origin.at);
  };
}

/** Unknown where a block of this type changes the default for the whole account or registry. */
export function accountDefault(type: string): Source {
  return (subject) => {
    const isOn = subject.declared(type).some((each) => textOf(read('enabled', each)) !== 'false');
    return isOn ? unknown(subject.at) : undefined;
  };
}

/** False where the source is set, for a field whose default is true. */
export function isUnset(source: Source): Source {
  return converted(isSet(source), (text) => text === 'false');
}
