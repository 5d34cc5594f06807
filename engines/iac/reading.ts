import type { Gap } from '../core/gap.js';
import type { Declaration } from './value.js';

/** What a Terraform folder or a template declares. */
export interface Reading {
  declarations: Declaration[];
  /** The same again under each further file of parameter values. Each list is a deployment of its own. */
  variants: Declaration[][];
  /** The units that this one used as modules. They are judged here, so their own results are dropped. */
  calls: string[];
  gaps: Gap[];
}

export function emptyReading(gaps: Gap[] = []): Reading {
  return { declarations: [], variants: [], calls: [], gaps };
}

/** `held` are the files or folders in which a finding may have been missed because of it. */
export function templateGap(path: string, code: string, reason: string, held: string[] = [path]): Gap {
  return { engine: 'iac', path, reason, code, holds: held.map((each) => ({ path: each })) };
}

export function distinctGaps(gaps: Gap[]): Gap[] {
  return [...new Map(gaps.map((gap) => [`${gap.path}\0${gap.reason}`, gap])).values()];
}
