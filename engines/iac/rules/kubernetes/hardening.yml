rules:
  - id: kubernetes-container-not-hardened
    title: Container runs with the default security context
    resource_type: kubernetes.container
    severity: LOW
    cwe: CWE-250
    remediation: 'Give the container a `securityContext` with `runAsNonRoot: true`, `allowPrivilegeEscalation: false`, `readOnlyRootFilesystem: true`, `capabilities.drop: [ALL]` and the seccomp profile `RuntimeDefault`.'
    detect:
      op: and
      rules:
        - *whole
        - *linux
        - { op: is, path: event/securityContext/readOnlyRootFilesystem, value: true, not: true }
        - { op: exists, path: event/securityContext/capabilities/drop, not: true }
        - { op: is, path: event/securityContext/allowPrivilegeEscalation, value: false, not: true }
    supersedes:
      - kubernetes-may-run-as-root
      - kubernetes-privilege-escalation-not-blocked
      - kubernetes-capabilities-not-dropped
      - kubernetes-writable-root-filesystem
      - kubernetes-no-seccomp-profile
    examples:
      kubernetes:
        template: *container
        fail: ['workingDir: /app', 'securityContext: {}']
        pass: ['securityContext: { allowPrivilegeEscalation: false }', 'securityContext: "${CONTEXT}"']

  - id: kubernetes-may-run-as-root
    title: Container is not kept from running as root
    resource_type: kubernetes.container
    severity: LOW
    cwe: CWE-250
    remediation: 'Set `runAsNonRoot: true` on the pod or the container, with a `runAsUser` if the image does not name a numeric user.'
    detect:
      op: and
      rules:
        - *whole
        - *linux
        - { op: is, path: event/hostUsers, value: false, not: true }
        - { op: exists, path: event/securityContext/runAsUser, not: true }
        - { op: is, path: event/securityContext/runAsNonRoot, value: true, not: true }
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { readOnlyRootFilesystem: true }'
        pass:
          - 'securityContext: { readOnlyRootFilesystem: true, runAsNonRoot: true }'
          - 'securityContext: { readOnlyRootFilesystem: true, runAsUser: 1000 }'

  - id: kubernetes-privilege-escalation-not-blocked
    title: Container does not block privilege escalation
    resource_type: kubernetes.container
    severity: LOW
    cwe: CWE-269
    remediation: 'Add `allowPrivilegeEscalation: false` to the security context of the container. It is allowed by default.'
    detect:
      op: and
      rules: [*whole, *linux, { op: exists, path: event/securityContext/allowPrivilegeEscalation, not: true }]
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { readOnlyRootFilesystem: true }'
        pass: 'securityContext: { allowPrivilegeEscalation: false }'

  - id: kubernetes-capabilities-not-dropped
    title: Container keeps the default capabilities
    resource_type: kubernetes.container
    severity: LOW
    cwe: CWE-250
    remediation: 'Set `capabilities.drop: [ALL]` and add back what the program needs. The defaults include NET_RAW, which can forge traffic to other pods.'
    detect:
      op: and
      rules:
        [
          *whole,
          *linux,
          { op: is, path: event/securityContext/capabilities/drop, value: [ALL, NET_RAW], not: true },
        ]
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { allowPrivilegeEscalation: false }'
        pass: 'securityContext: { capabilities: { drop: [all] } }'

  - id: kubernetes-writable-root-filesystem
    title: Container can write to its own image
    resource_type: kubernetes.container
    severity: LOW
    cwe: CWE-732
    remediation: 'Set `readOnlyRootFilesystem: true`, and mount an `emptyDir` where the program has to write.'
    detect:
      op: and
      rules:
        [
          *whole,
          *linux,
          { op: is, path: event/securityContext/readOnlyRootFilesystem, value: true, not: true },
        ]
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: false }'
        pass: 'securityContext: { readOnlyRootFilesystem: true }'

  - id: kubernetes-no-seccomp-profile
    title: Container asks for no seccomp profile
    resource_type: kubernetes.container
    severity: INFO
    cwe: CWE-693
    remediation: 'Set `seccompProfile.type: RuntimeDefault` on the pod. Without it, system calls are filtered only where the kubelet does so by default.'
    detect:
      op: and
      rules: [*whole, *linux, { op: exists, path: event/securityContext/seccompProfile, not: true }]
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { readOnlyRootFilesystem: true }'
        pass: 'securityContext: { readOnlyRootFilesystem: true, seccompProfile: { type: RuntimeDefault } }'

  - id: kubernetes-no-memory-limit
    title: Container has no memory limit
    resource_type: kubernetes.container
    severity: INFO
    cwe: CWE-770
    remediation: Set `resources.limits.memory`, unless a LimitRange gives the namespace a default. One container can otherwise use up its node.
    detect:
      op: and
      rules: [*whole, { op: exists, path: event/resources/limits/memory, not: true }]
    examples:
      kubernetes:
        template: *container
        fail: 'resources: { requests: { memory: 64Mi } }'
        pass: 'resources: { limits: { memory: 64Mi } }'

  - id: kubernetes-image-not-pinned
    title: Container pulls whichever image is latest
    resource_type: kubernetes.container
    severity: LOW
    cwe: CWE-1357
    remediation: Name a version or a digest, so that a restart cannot bring in code that nobody reviewed.
    detect: { op: is, path: event/image/floats, value: true }
    examples:
      kubernetes:
        template: *image
        fail: [nginx, 'example.com:5000/app', 'example.com/app:latest']
        pass:
          [
            'nginx:1.27',
            'nginx:latest@sha256:0a1b',
            'example.com/app:${TAG}',
            frontend,
            'ko://example.com/cmd',
          ]

  - id: kubernetes-default-account-token
    title: Pod asks for the token of the default service account
    resource_type: kubernetes.pod
    severity: LOW
    cwe: CWE-250
    remediation: Give the pod a service account of its own. Whatever is granted to `default` goes to every other pod in the namespace.
    detect:
      op: and
      rules:
        - *whole
        - { op: matches, path: event/serviceAccountName, value: '^(?!default$).', not: true }
        - { op: matches, path: event/serviceAccount, value: '^(?!default$).', not: true }
        - { op: is, path: event/automountServiceAccountToken, value: true }
    examples:
      kubernetes:
        template: *pod
        fail: 'automountServiceAccountToken: true'
        pass: "automountServiceAccountToken: true\nserviceAccountName: report"

  - id: kubernetes-namespace-allows-privileged
    title: Namespace admits privileged pods
    resource_type: kubernetes.namespace
    severity: LOW
    cwe: CWE-250
    remediation: Enforce the `baseline` or `restricted` level, and keep node agents that need more in a namespace of their own.
    detect:
      op: scope
      path: event/labels
      rule:
        op: and
        rules:
          - { op: is, path: event/name, value: pod-security.kubernetes.io/enforce }
          - { op: is, path: event/value, value: privileged }
    examples:
      kubernetes:
        template: |
          apiVersion: v1
          kind: Namespace
          metadata: { name: shop, labels: { pod-security.kubernetes.io/enforce: <?> } }
        fail: privileged
        pass: restricted

  - id: kubernetes-permissive-security-policy
    title: Pod security policy lets pods take over their node
    resource_type: kubernetes.pod_security_policy
    severity: MEDIUM
    cwe: CWE-250
    remediation: Disallow privileged pods and the host's namespaces. Kubernetes 1.25 removed these policies, so plan the move to Pod Security admission.
    detect:
      op: or
      rules:
        - { op: is, path: event/spec/privileged, value: true }
        - { op: is, path: event/spec/hostPID, value: true }
        - { op: is, path: event/spec/allowedCapabilities, value: ['*', SYS_ADMIN] }
    examples:
      kubernetes:
        template: |
          apiVersion: policy/v1beta1
          kind: PodSecurityPolicy
          metadata: { name: default }
          spec: { privileged: <?> }
        fail: 'true'
        pass: 'false'
