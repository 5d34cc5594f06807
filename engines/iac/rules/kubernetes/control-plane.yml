rules:
  - id: kubernetes-api-server-open
    title: API server skips authorization
    resource_type: kubernetes.container
    severity: CRITICAL
    cwe: CWE-862
    remediation: Start it with `--authorization-mode=Node,RBAC` and without an insecure port.
    detect:
      op: and
      rules:
        - { op: ends with, path: event/words, value: apiserver }
        - {
            op: matches,
            path: event/words,
            value: '^--(?:authorization-mode=.*AlwaysAllow|insecure-port=[1-9])',
          }
    examples:
      kubernetes:
        template: *container
        fail: 'command: [kube-apiserver, --authorization-mode=AlwaysAllow]'
        pass: 'command: [kube-apiserver, --authorization-mode=RBAC, --insecure-port=0]'

  - id: kubernetes-etcd-unauthenticated
    title: etcd listens to the network without TLS or client certificates
    resource_type: kubernetes.container
    severity: HIGH
    cwe: CWE-306
    remediation: Listen on `https` with `--client-cert-auth=true`. Whoever reaches etcd can read and change all that it stores.
    detect:
      op: and
      rules:
        - { op: matches, path: event/words, value: '(?:^|/)etcd$' }
        - op: matches
          path: event/words
          value: '^--client-cert-auth=false$|^--listen-client-urls=.*http://(?!127\.|localhost)'
    examples:
      kubernetes:
        template: *container
        fail: 'command: [etcd, "--listen-client-urls=http://0.0.0.0:2379"]'
        pass: 'command: [etcd, "--listen-client-urls=https://0.0.0.0:2379", --client-cert-auth=true]'

  - id: kubernetes-dashboard-skips-login
    title: Kubernetes Dashboard can be used without logging in
    resource_type: kubernetes.container
    severity: HIGH
    cwe: CWE-306
    remediation: Remove `--enable-skip-login`. Any visitor otherwise acts with the dashboard's own service account.
    detect: { op: is, path: event/words, value: [--enable-skip-login, --enable-skip-login=true] }
    examples:
      kubernetes:
        template: *container
        fail: 'args: [--enable-skip-login]'
        pass: 'args: [--enable-skip-login=false]'

  - id: kubernetes-tiller
    title: Helm 2's Tiller is deployed
    resource_type: kubernetes.container
    severity: HIGH
    cwe: CWE-306
    remediation: Move to Helm 3 or later and delete Tiller. By default it installs anything for any pod that reaches its port.
    detect: { op: is, path: event/image/name, value: tiller }
    examples:
      kubernetes:
        { template: *image, fail: 'example.com/helm/tiller:v2.17.0', pass: 'example.com/distiller:1.0' }

  - id: kubernetes-kubelet-unverified
    title: Client of the kubelets does not verify their certificates
    resource_type: kubernetes.container
    severity: MEDIUM
    cwe: CWE-295
    remediation: Remove `--kubelet-insecure-tls` and have the cluster's authority sign the kubelets' serving certificates.
    detect: { op: is, path: event/words, value: [--kubelet-insecure-tls, --kubelet-insecure-tls=true] }
    examples:
      kubernetes:
        template: *container
        fail: 'args: [--kubelet-insecure-tls]'
        pass: 'args: [--secure-port=10250]'

  - id: kubernetes-api-service-unverified
    title: API server does not verify an extension's certificate
    resource_type: kubernetes.api_service
    severity: LOW
    cwe: CWE-295
    remediation: Replace `insecureSkipTLSVerify` with the `caBundle` that signed the extension's certificate.
    detect: { op: is, path: event/spec/insecureSkipTLSVerify, value: true }
    examples:
      kubernetes:
        template: |
          apiVersion: apiregistration.k8s.io/v1
          kind: APIService
          metadata: { name: v1.example.com }
          spec: { insecureSkipTLSVerify: <?> }
        fail: 'true'
        pass: 'false'

  - id: kubernetes-kubelet-open
    title: Kubelet takes requests from anyone
    resource_type: kubernetes.kubelet
    severity: HIGH
    cwe: CWE-306
    remediation: Turn anonymous authentication off and set `authorization.mode` to `Webhook`. The kubelet's API runs commands in the node's pods.
    detect:
      op: or
      rules:
        - { op: is, path: event/authorization/mode, value: AlwaysAllow }
        - { op: is, path: event/authentication/anonymous/enabled, value: true }
    examples:
      kubernetes:
        template: *kubelet
        fail: ['authorization: { mode: AlwaysAllow }', 'authentication: { anonymous: { enabled: true } }']
        pass: 'authorization: { mode: Webhook }'

  - id: kubernetes-kubelet-read-only-port
    title: Kubelet describes its pods on a port without authentication
    resource_type: kubernetes.kubelet
    severity: MEDIUM
    cwe: CWE-200
    remediation: Set `readOnlyPort` to 0. The port gives out each pod's specification, environment included.
    detect: { op: is greater than, path: event/readOnlyPort, value: 0 }
    examples:
      kubernetes: { template: *kubelet, fail: 'readOnlyPort: 10255', pass: 'readOnlyPort: 0' }
