import type { Literal } from '../../core/detect/language.js';
import type { Fields, Source } from '../model/mapping.js';

/** Google Cloud has no template format here, so a field is its Terraform source and the service's default. */
export function fromTerraform(fields: Record<string, readonly [source: Source, fallback?: Literal]>): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, [source, fallback]]) => [name, [source, null, fallback]]),
  );
}
