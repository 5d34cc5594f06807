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
