conditions:
  - &allows { op: is, path: event/effect, value: Allow }
  - &unrestricted { op: is, path: event/is_restricted, value: false }
  - &for-anyone { op: is, path: event/is_for_anyone, value: true }
  - &public-statement { op: and, rules: [*allows, *unrestricted, *for-anyone] }
  - &public-policy { op: scope, path: event/policy, rule: *public-statement }
  - &unencrypted { op: is, path: event/encrypted, value: false }
  - &publicly-accessible { op: is, path: event/publicly_accessible, value: true }
  - &unlogged { op: is, path: event/access_logging, value: false }
  - &no-customer-key { op: is, path: event/customer_key, value: false }
  - &plain-transit { op: is, path: event/transit_encryption, value: false }

principals:
  - &tf-anyone ['Principal = "*"', 'Principal = { AWS = "*" }']
  - &tf-someone
    - 'Principal = { AWS = "arn:aws:iam::111122223333:root" }'
    - 'Principal = "*", Condition = { StringEquals = { "aws:PrincipalOrgID" = "o-a1b2c3d4e5" } }'
  - &cf-anyone "Principal: '*'"
  - &cf-someone "Principal: { AWS: '111122223333' }"
