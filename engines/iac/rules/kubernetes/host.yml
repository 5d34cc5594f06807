rules:
  - id: kubernetes-host-pid
    title: Pod shares the processes of its node
    resource_type: kubernetes.pod
    severity: HIGH
    cwe: CWE-653
    remediation: Remove `hostPID`. With it the pod sees every process on the node, and as root can read their environments and signal them.
    detect: { op: is, path: event/hostPID, value: true }
    examples:
      kubernetes: { template: *pod, fail: 'hostPID: true', pass: 'hostPID: false' }

  - id: kubernetes-host-ipc
    title: Pod shares the IPC namespace of its node
    resource_type: kubernetes.pod
    severity: HIGH
    cwe: CWE-653
    remediation: 'Remove `hostIPC`. For more shared memory, mount an `emptyDir` with `medium: Memory` at /dev/shm.'
    detect: { op: is, path: event/hostIPC, value: true }
    examples:
      kubernetes: { template: *pod, fail: 'hostIPC: true', pass: 'hostIPC: false' }

  - id: kubernetes-host-network
    title: Pod shares the network of its node
    resource_type: kubernetes.pod
    severity: HIGH
    cwe: CWE-653
    remediation: Remove `hostNetwork` and publish the pod through a Service. With it the pod reaches the node's loopback services, and network policies do not apply.
    detect: { op: is, path: event/hostNetwork, value: true }
    examples:
      kubernetes: { template: *pod, fail: 'hostNetwork: true', pass: 'hostNetwork: false' }

  - id: kubernetes-host-port
    title: Container listens on a port of its node
    resource_type: kubernetes.container
    severity: LOW
    cwe: CWE-668
    remediation: Remove `hostPort` and publish the port through a Service, or bind it to 127.0.0.1 with `hostIP`.
    once: true
    detect:
      op: scope
      path: event/ports
      rule:
        op: and
        rules:
          - { op: is, path: root/hostNetwork, value: true, not: true }
          - { op: starts with, path: event/hostIP, value: '127.', not: true }
          - { op: is greater than, path: event/hostPort, value: 0 }
    examples:
      kubernetes:
        template: *container
        fail: 'ports: [{ containerPort: 80, hostPort: 8080 }]'
        pass:
          [
            'ports: [{ containerPort: 80 }]',
            'ports: [{ containerPort: 80, hostPort: 80, hostIP: 127.0.0.1 }]',
          ]

  - id: kubernetes-runtime-socket-mounted
    title: Pod mounts the socket of the container runtime
    resource_type: kubernetes.pod
    severity: CRITICAL
    cwe: CWE-250
    remediation: Remove the volume. Whoever can reach the socket can start a privileged container, even through a read-only mount. Build images with a rootless builder.
    detect: { op: scope, path: event/hostPaths, rule: { op: is, path: event/reach, value: runtime } }
    examples:
      kubernetes:
        template: *pod
        fail:
          - 'volumes: [{ name: viewed, hostPath: { path: /var/run/docker.sock } }]'
          - 'volumes: [{ name: run, hostPath: { path: /run/containerd/ } }]'
        pass: 'volumes: [{ name: run, emptyDir: {} }]'

  - id: kubernetes-sensitive-host-path
    title: Pod mounts the root, the credentials or the system folders of its node
    resource_type: kubernetes.pod
    severity: HIGH
    cwe: CWE-668
    remediation: Mount only the file or folder that the pod needs, read-only. This path gives away the node's credentials, or lets the pod change what the node runs.
    detect:
      op: scope
      path: event/hostPaths
      rule:
        op: or
        rules:
          - { op: is, path: event/reach, value: [root, credentials] }
          - op: and
            rules:
              - { op: is, path: event/isWritable, value: true }
              - { op: is, path: event/reach, value: system }
    supersedes: [kubernetes-writable-host-path, kubernetes-host-path]
    examples:
      kubernetes:
        template: *pod
        fail:
          - 'volumes: [{ name: viewed, hostPath: { path: / } }]'
          - 'volumes: [{ name: proc, hostPath: { path: /proc } }]'
          - 'volumes: [{ name: etc, hostPath: { path: /var/../etc/ } }]'
        pass:
          - 'volumes: [{ name: viewed, hostPath: { path: /proc } }]'
          - 'volumes: [{ name: data, hostPath: { path: /etcetera } }]'

  - id: kubernetes-writable-host-path
    title: Pod can write to a folder of its node
    resource_type: kubernetes.pod
    severity: MEDIUM
    cwe: CWE-668
    remediation: Use a persistent volume claim or an `emptyDir`, or mount the path with `readOnly`.
    detect:
      op: scope
      path: event/hostPaths
      rule:
        op: and
        rules:
          - { op: is, path: event/isWritable, value: true }
          - { op: is, path: event/reach, value: other }
    examples:
      kubernetes:
        template: *pod
        fail: 'volumes: [{ name: data, hostPath: { path: /srv/data } }]'
        pass:
          - 'volumes: [{ name: viewed, hostPath: { path: /srv/data } }]'
          - 'volumes: [{ name: zone, hostPath: { path: /etc/localtime } }]'

  - id: kubernetes-host-path
    title: Pod can read a folder of its node
    resource_type: kubernetes.pod
    severity: LOW
    cwe: CWE-668
    remediation: Replace the `hostPath` volume with a ConfigMap or a persistent volume claim, unless the pod is an agent of the node.
    detect:
      op: scope
      path: event/hostPaths
      rule:
        op: and
        rules:
          - { op: is, path: event/isWritable, value: false }
          - { op: is, path: event/reach, value: [system, other] }
    examples:
      kubernetes:
        template: *pod
        fail: 'volumes: [{ name: viewed, hostPath: { path: /var/log } }]'
        pass: 'volumes: [{ name: viewed, configMap: { name: settings } }]'

  - id: kubernetes-persistent-volume-host-path
    title: Persistent volume hands out a sensitive path of the node
    resource_type: kubernetes.persistent_volume
    severity: HIGH
    cwe: CWE-668
    remediation: Point the volume at a folder made for it. Any pod that claims this one gets the path, whatever its namespace forbids.
    detect: { op: is, path: event/reach, value: [runtime, root, credentials, system] }
    examples:
      kubernetes:
        template: |
          apiVersion: v1
          kind: PersistentVolume
          metadata: { name: data }
          spec: { hostPath: { path: <?> } }
        fail: /etc
        pass: /mnt/data

  - id: kubernetes-git-repo-volume
    title: Pod has the kubelet clone a repository as root
    resource_type: kubernetes.pod
    severity: MEDIUM
    cwe: CWE-829
    remediation: Clone into an `emptyDir` from an init container. With a `gitRepo` volume, the repository's hooks can run on the node.
    detect: { op: scope, path: event/volumes, rule: { op: exists, path: event/gitRepo } }
    examples:
      kubernetes:
        template: *pod
        fail: 'volumes: [{ name: site, gitRepo: { repository: "https://example.com/site.git" } }]'
        pass: 'volumes: [{ name: site, emptyDir: {} }]'
