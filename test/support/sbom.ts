import { Version } from '@cyclonedx/cyclonedx-library/Spec';
import { JsonStrictValidator } from '@cyclonedx/cyclonedx-library/Validation';

/** Null when the document is valid against CycloneDX's own schema. */
export function sbomErrors(json) {
  return new JsonStrictValidator(Version.v1dot6).validate(json);
}
