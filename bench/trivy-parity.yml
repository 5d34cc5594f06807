# Trivy's checks of HIGH or above. `rules` are ours that report the same cause, those that supersede them included.
# `explained` says why we stay quiet; patterns narrow it, on the result's `path` and `message`, the text of the
# `file`, and the `code` between the result's lines.

DS-0002:
  rules: [dockerfile-root-user, dockerfile-no-user, dockerfile-user-left-to-base]
  explained:
    - reason: The base image names a user other than root.
      file: 'FROM .*(?:nonroot|rootless|unprivileged)'
    - reason: The final stage inherits its user from an earlier one.
      message: Specify at least 1 USER
      file: '\nUSER (?!root|0)'
DS-0004:
  rules: [dockerfile-remote-login-port]
DS-0006:
  explained: &build-error
    - reason: The build fails, so no image results.
DS-0007:
  rules: [dockerfile-overridden-instruction]
DS-0008:
  explained: *build-error
DS-0009:
  rules: [dockerfile-relative-workdir]
DS-0010:
  rules: [dockerfile-sudo]
DS-0011:
  explained: *build-error
DS-0012:
  explained: *build-error
DS-0015:
  rules: [dockerfile-package-cache-kept]
  explained: &cache-handled
    - reason: The step cleans the cache or mounts it, so it does not stay in the layer.
      code: '--mount=type=cache| clean all|rm -\w+ /var/cache'
DS-0017:
  rules: [dockerfile-stale-package-index]
DS-0019:
  rules: [dockerfile-package-cache-kept]
  explained: *cache-handled
DS-0020:
  rules: [dockerfile-package-cache-kept]
  explained: *cache-handled
DS-0021:
  rules: [dockerfile-install-asks]
DS-0022:
  explained:
    - reason: MAINTAINER is old-fashioned and harmless.
DS-0025:
  rules: [dockerfile-package-cache-kept]
  explained: *cache-handled
DS-0027:
  rules: [dockerfile-package-cache-kept]
  explained: *cache-handled
DS-0029:
  rules: [dockerfile-recommended-packages]
DS-0031:
  rules:
    [
      dockerfile-credential-in-variable,
      dockerfile-credential-from-build-argument,
      dockerfile-credential-file-copied,
    ]

KSV-0005:
  rules: [kubernetes-dangerous-capability, kubernetes-privileged-container]
KSV-0006:
  rules: [kubernetes-runtime-socket-mounted]
KSV-0008:
  rules: [kubernetes-host-ipc]
KSV-0009:
  rules: [kubernetes-host-network]
KSV-0010:
  rules: [kubernetes-host-pid]
KSV-0014:
  rules: &hardening
    - kubernetes-writable-root-filesystem
    - kubernetes-container-not-hardened
    - kubernetes-privileged-container
  explained:
    - &patch
      reason: The container has no image, so this is a patch. We judge the workload that it produces.
      code: '^(?![^]*\bimage"?:)'
    - &windows
      reason: The setting does not exist for Windows containers.
      path: windows
KSV-0017:
  rules: [kubernetes-privileged-container]
KSV-0024:
  rules: [kubernetes-host-port, kubernetes-host-network]
KSV-0041:
  rules:
    - &everything [kubernetes-cluster-role-allows-everything, kubernetes-role-allows-everything]
    - kubernetes-cluster-role-reads-secrets
    - kubernetes-role-accesses-secrets
  explained: &role-exceptions
    - reason: The object is a Role of another product, not of Kubernetes.
      file: '^(?![^]*rbac\.authorization\.k8s\.io)'
    - reason: The rule is limited to named objects.
      code: resourceNames
KSV-0043:
  rules: [*everything, kubernetes-role-impersonates]
  explained: *role-exceptions
KSV-0044:
  rules: &wildcards [*everything, kubernetes-role-reads-everything, kubernetes-role-wildcard]
  explained: *role-exceptions
KSV-0045:
  rules: *wildcards
  explained: *role-exceptions
KSV-0046:
  rules: *wildcards
  explained: *role-exceptions
KSV-0047:
  rules: [*everything, kubernetes-role-proxies-to-nodes]
  explained: *role-exceptions
KSV-0050:
  rules: [*everything, kubernetes-role-edits-rbac, kubernetes-role-escalates]
  explained: *role-exceptions
KSV-0053:
  rules: [*everything, kubernetes-role-enters-pods]
  explained: *role-exceptions
KSV-0056:
  rules: [*everything, kubernetes-role-redirects-traffic]
  explained: *role-exceptions
KSV-0108:
  rules: [kubernetes-service-external-ips]
KSV-0109:
  rules: [kubernetes-credential-in-config-map]
  explained:
    - reason: The key is in a comment, its value refers to a Secret, or it only names a setting.
      file: '^(?![^]*\n *[\w.-]*(?:[Pp]assword|[Ss]ecret|[Tt]oken) *[:=] *["'']?(?!true|false)\w)'
KSV-0112:
  rules: *wildcards
  explained: *role-exceptions
KSV-0114:
  rules: [*everything, kubernetes-role-edits-webhooks]
  explained: *role-exceptions
KSV-0118:
  rules: [kubernetes-container-not-hardened, kubernetes-may-run-as-root, kubernetes-privileged-container]
  explained:
    - *patch
    - *windows
    - reason: The containers are not a list, so Kubernetes rejects the object.
      file: 'containers:\n +image:'
    - reason: Trivy wants a context on the pod as well. We judge each container's own, with what it inherits.
      message: '^(?!container )'
KSV-0119:
  rules: [kubernetes-added-capability, kubernetes-dangerous-capability, kubernetes-privileged-container]
KSV-0120:
  rules: [kubernetes-dangerous-capability, kubernetes-privileged-container]
KSV-0121:
  rules: [kubernetes-sensitive-host-path, kubernetes-runtime-socket-mounted, kubernetes-host-path]
KSV-0122:
  rules: [kubernetes-binding-to-anonymous]

AWS-0008: { rules: [aws-ec2-disk-unencrypted] }
AWS-0011:
  {
    rules: [aws-cloudfront-no-waf],
    explained:
      [
        {
          reason: &is-set 'The setting is there, as a reference or a parameter.',
          file: 'WebACLId|web_acl_id',
        },
      ],
  }
AWS-0012: { rules: [aws-cloudfront-plain-http] }
AWS-0013:
  rules: [aws-cloudfront-old-tls, aws-cloudfront-default-certificate]
  explained: [{ reason: Every policy that requires TLS 1.2 passes., file: 'TLSv1\.2_' }]
AWS-0015: { rules: [aws-cloudtrail-no-customer-key] }
AWS-0018: { rules: [aws-codebuild-encryption-off] }
AWS-0021: { rules: [aws-docdb-unencrypted] }
AWS-0026: { rules: [aws-ebs-volume-unencrypted] }
AWS-0028: &metadata-tokens
  rules: [aws-ec2-imdsv1]
  explained:
    - { reason: The image requires tokens., file: 'al2023|noble|24\.04' }
    - { reason: *is-set, file: 'HttpTokens|http_tokens' }
AWS-0029: { rules: [aws-ec2-user-data-credential] }
AWS-0030: { rules: [aws-ecr-no-scanning] }
AWS-0031: { rules: [aws-ecr-mutable-tags] }
AWS-0035:
  rules: [aws-ecs-efs-plain-transit]
  explained:
    [
      {
        reason: The volume is not on EFS.,
        file: '^(?![^]*(?:EFSVolumeConfiguration|efs_volume_configuration))',
      },
    ]
AWS-0037: { rules: [aws-efs-unencrypted] }
AWS-0039: { rules: [aws-eks-no-customer-key] }
AWS-0040: &eks-endpoint { rules: [aws-eks-public-endpoint, aws-eks-limited-public-endpoint] }
AWS-0041: *eks-endpoint
AWS-0043: { rules: [aws-opensearch-plain-nodes] }
AWS-0045: { rules: [aws-elasticache-unencrypted] }
AWS-0046: { rules: [aws-opensearch-plain-http] }
AWS-0047: { rules: [aws-elb-old-tls] }
AWS-0048: { rules: [aws-opensearch-unencrypted] }
AWS-0051: { rules: [aws-elasticache-plain-transit] }
AWS-0052: { rules: [aws-elb-keeps-invalid-headers] }
AWS-0053: { rules: [aws-elb-internet-facing] }
AWS-0054:
  rules: [aws-elb-plain-http, aws-elb-plain-http-listener]
  explained:
    [{ reason: The listener only redirects or gives a fixed response., code: 'redirect|fixed-response' }]
AWS-0067:
  rules: [aws-lambda-permission-any-source]
  explained:
    - reason: A source account is enough, and CloudFormation macros are exempt.
      file: 'SourceAccount|source_account|cloudformation\.amazonaws\.com'
AWS-0076: { rules: [aws-neptune-unencrypted] }
AWS-0079:
  {
    rules: [aws-rds-cluster-unencrypted],
    explained: [{ reason: *is-set, file: 'StorageEncrypted"?: "?(?!false)' }],
  }
AWS-0080: { rules: [aws-rds-unencrypted] }
AWS-0086: &public-bucket
  rules:
    - aws-s3-public-write
    - aws-s3-public-policy
    - aws-s3-public-acl-write
    - aws-s3-public-acl
    - aws-s3-public-website
    - aws-s3-public-access-block-off
    - aws-s3-public-access-block-missing
AWS-0087: *public-bucket
AWS-0091: *public-bucket
AWS-0092: *public-bucket
AWS-0093: *public-bucket
AWS-0095:
  { rules: [aws-sns-unencrypted], explained: [{ reason: *is-set, file: 'KmsMasterKeyId|kms_master_key_id' }] }
AWS-0096:
  rules: [aws-sqs-unencrypted]
  explained:
    [
      {
        reason: SQS encrypts new queues.,
        file: '^(?![^]*(?:SqsManagedSseEnabled|sqs_managed_sse_enabled)\W+false)',
      },
    ]
AWS-0101: { rules: [aws-default-vpc-in-use] }
AWS-0102: { rules: [aws-network-acl-open-administration, aws-network-acl-allows-all] }
AWS-0104:
  rules: [aws-security-group-open-egress]
  explained:
    &conditional [
      {
        reason: The resource's condition is false with the default parameters.,
        file: '\n +"?Condition"?: "?\w',
      },
    ]
AWS-0107:
  rules:
    - aws-security-group-open-to-all
    - aws-security-group-open-administration
    - aws-security-group-open-data-store
    - aws-security-group-open-port
  explained: *conditional
AWS-0126:
  rules: [aws-opensearch-old-tls]
  explained: [{ reason: Only a policy that names TLS 1.0 is reported., file: '^(?![^]*Min-TLS-1-0)' }]
AWS-0128: { rules: [aws-neptune-unencrypted] }
AWS-0130: *metadata-tokens
AWS-0131: { rules: [aws-ec2-disk-unencrypted] }
AWS-0132:
  {
    rules: [aws-s3-no-customer-key],
    explained: [{ reason: *is-set, file: 'KMSMasterKeyID|kms_master_key_id' }],
  }
AWS-0135: { explained: [{ reason: A queue may be encrypted with the service's own key. }] }
AWS-0164: { rules: [aws-subnet-assigns-public-ips] }
AWS-0180:
  rules: [aws-rds-public]
  explained:
    - reason: An instance with a subnet group is private unless it says otherwise.
      file: '^(?![^]*(?:PubliclyAccessible|publicly_accessible)\W+true)'
AWS-0345:
  {
    rules:
      [
        aws-iam-full-access,
        aws-iam-all-buckets,
        aws-iam-whole-service,
        aws-iam-every-action,
        aws-iam-privilege-escalation,
      ],
  }

AZU-0006: { rules: [azure-app-old-tls] }
AZU-0010: { explained: [{ reason: Refusing Microsoft's own services is stricter than letting them in. }] }
AZU-0012: { rules: [azure-storage-open-network] }
AZU-0013: { rules: [azure-key-vault-open-network] }
AZU-0038: { rules: [azure-disk-encryption-off] }
AZU-0039: { rules: [azure-vm-ssh-password] }
AZU-0041: { rules: [azure-aks-public-api] }
AZU-0042: { rules: [azure-aks-rbac-off] }
AZU-0043: { rules: [azure-aks-no-network-policy] }
AZU-0047: &azure-ingress
  rules:
    - azure-security-group-open-to-all
    - azure-security-group-open-administration
    - azure-security-group-open-data-store
    - azure-security-group-open-port
AZU-0048: *azure-ingress
AZU-0050: *azure-ingress
AZU-0051: { rules: [azure-security-group-open-egress] }

GCP-0001: { rules: [gcp-bucket-public, gcp-bucket-public-write] }
GCP-0015: { rules: [gcp-database-tls-off] }
GCP-0017: { rules: [gcp-database-open-to-internet, gcp-database-public-ip] }
GCP-0027: &gcp-ingress
  rules:
    [
      gcp-firewall-open-to-all,
      gcp-firewall-open-administration,
      gcp-firewall-open-data-store,
      gcp-firewall-open-port,
    ]
GCP-0031: { rules: [gcp-instance-public-ip] }
GCP-0043: { rules: [gcp-instance-ip-forwarding] }
GCP-0046: { rules: [gcp-data-public] }
GCP-0048:
  rules: [gcp-gke-legacy-metadata]
  explained:
    [{ reason: New node pools turn the legacy endpoints off., file: '^(?![^]*disable-legacy-endpoints)' }]
GCP-0053: { rules: [gcp-gke-public-api] }
GCP-0057: { rules: [gcp-gke-node-metadata-exposed, gcp-gke-no-workload-identity] }
GCP-0062: { rules: [gcp-gke-legacy-abac] }
GCP-0070: *gcp-ingress
