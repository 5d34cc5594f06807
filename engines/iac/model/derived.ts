import type { Source } from './mapping.js';
import { isPublic } from './exposure.js';
import { converted, isOneOf, joinLists, read, scalar, textOf, unknown } from './sources.js';

/** The opposite of a boolean. */
export function negated(source: Source): Source {
  return isOneOf(source, 'false');
}

/** `TLS1_0`, `Tls11`, `TLSv1_2` and `1.2` as one number. A setting that asks for no minimum is 1.0. */
export function tlsVersion(source: Source): Source {
  return converted(source, (text) => {
    const minor = /1[._]?(\d)/.exec(text)?.[1];
    return Number(`1.${minor ?? 0}`);
  });
}

/** Whether anything is written there, even a value that only a deployment would tell. */
export function isPresent(source: Source): Source {
  return (subject) => {
    const value = read(source, subject);
    if (!value) return undefined;
    const isDoubtful = value.kind === 'unknown' && !value.references && value.pattern === undefined;
    if (isDoubtful || (value.kind === 'list' && value.isOpen)) return unknown(value.at);
    return scalar(textOf(value) !== '', value.at);
  };
}

/** Whether the address ranges take in the whole internet. Not set where there are none. */
export function admitsEveryone(source: Source): Source {
  return (subject) => {
    const ranges = joinLists([read(source, subject)], subject.at);
    return ranges.items.length > 0 || ranges.isOpen ? isPublic(ranges) : undefined;
  };
}

/** For a setting that is in a resource or in its companion: the one that is known, as the other may be unseen. */
export function wherever(...sources: Source[]): Source {
  return (subject) => {
    const values = sources.flatMap((source) => read(source, subject) ?? []);
    return values.find(({ kind }) => kind !== 'unknown') ?? values[0];
  };
}
