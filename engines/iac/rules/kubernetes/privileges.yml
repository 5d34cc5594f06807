rules:
  - id: kubernetes-privileged-container
    title: Container is privileged
    resource_type: kubernetes.container
    severity: HIGH
    cwe: CWE-250
    remediation: Remove `privileged`, which gives the container every device and capability of its node. Add only the capabilities that it needs.
    detect: { op: is, path: event/securityContext/privileged, value: true }
    supersedes:
      - kubernetes-dangerous-capability
      - kubernetes-added-capability
      - kubernetes-privilege-escalation-allowed
      - kubernetes-runs-as-root
      - kubernetes-seccomp-unconfined
      - kubernetes-apparmor-unconfined
      - kubernetes-selinux-unconfined
      - kubernetes-proc-unmasked
      - kubernetes-container-not-hardened
      - kubernetes-may-run-as-root
      - kubernetes-privilege-escalation-not-blocked
      - kubernetes-capabilities-not-dropped
      - kubernetes-writable-root-filesystem
      - kubernetes-no-seccomp-profile
      - kubernetes-root-group
    examples:
      kubernetes:
        template: *container
        fail: ['securityContext: { privileged: true }', 'securityContext: { privileged: yes }']
        pass: ['securityContext: { privileged: false }', 'securityContext: { privileged: "${DEBUG}" }']

  - id: kubernetes-windows-host-process
    title: Windows container runs as a process of its node
    resource_type: kubernetes.container
    severity: HIGH
    cwe: CWE-250
    remediation: Remove `hostProcess`. Such a container has no isolation from the node's files, network and processes.
    detect: { op: is, path: event/securityContext/windowsOptions/hostProcess, value: true }
    supersedes: [kubernetes-container-not-hardened, kubernetes-may-run-as-root]
    examples:
      kubernetes:
        template: *pod
        fail: 'securityContext: { windowsOptions: { hostProcess: true } }'
        pass: 'securityContext: { windowsOptions: { runAsUserName: ContainerUser } }'

  - id: kubernetes-dangerous-capability
    title: Container has a capability that can break out of it
    resource_type: kubernetes.container
    severity: HIGH
    cwe: CWE-250
    remediation: Remove the capability. ALL, SYS_ADMIN, SYS_MODULE, SYS_RAWIO, SYS_BOOT, DAC_READ_SEARCH, MAC_ADMIN and BPF each reach the node's kernel or files.
    detect:
      op: is
      path: event/securityContext/capabilities/add
      value: [ALL, SYS_ADMIN, SYS_MODULE, SYS_RAWIO, SYS_BOOT, DAC_READ_SEARCH, MAC_ADMIN, MAC_OVERRIDE, BPF]
    supersedes:
      - kubernetes-added-capability
      - kubernetes-container-not-hardened
      - kubernetes-capabilities-not-dropped
      - kubernetes-privilege-escalation-allowed
      - kubernetes-privilege-escalation-not-blocked
    examples:
      kubernetes:
        template: *container
        fail:
          - 'securityContext: { capabilities: { add: [SYS_ADMIN, SYS_MODULE] } }'
          - 'securityContext: { capabilities: { add: [cap_sys_admin] } }'
        pass: 'securityContext: { capabilities: { drop: [ALL] } }'

  - id: kubernetes-added-capability
    title: Container adds a capability beyond the baseline
    resource_type: kubernetes.container
    severity: MEDIUM
    cwe: CWE-250
    remediation: Remove the capability, or move the work that needs it into an init container that exits before the application starts.
    detect:
      op: matches
      path: event/securityContext/capabilities/add
      value: '^(?!(?:AUDIT_WRITE|CHOWN|DAC_OVERRIDE|FOWNER|FSETID|KILL|MKNOD|NET_BIND_SERVICE|SETFCAP|SETGID|SETPCAP|SETUID|SYS_CHROOT|IPC_LOCK|SYS_NICE)$)'
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { capabilities: { add: [NET_ADMIN, SYS_PTRACE] } }'
        pass: 'securityContext: { capabilities: { add: [NET_BIND_SERVICE] } }'

  - id: kubernetes-privilege-escalation-allowed
    title: Container explicitly allows privilege escalation
    resource_type: kubernetes.container
    severity: MEDIUM
    cwe: CWE-269
    remediation: Set `allowPrivilegeEscalation` to false, so that a setuid program in the image cannot make a process root.
    detect: { op: is, path: event/securityContext/allowPrivilegeEscalation, value: true }
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { allowPrivilegeEscalation: true }'
        pass: 'securityContext: { allowPrivilegeEscalation: false }'

  - id: kubernetes-runs-as-root
    title: Container is set to run as root
    resource_type: kubernetes.container
    severity: MEDIUM
    cwe: CWE-250
    remediation: Set `runAsUser` to a user other than 0. Where only a volume's owner matters, set `fsGroup` on the pod instead.
    detect:
      op: and
      rules:
        - { op: is, path: event/hostUsers, value: false, not: true }
        - { op: is, path: event/securityContext/runAsUser, value: 0 }
    supersedes: [kubernetes-root-group]
    examples:
      kubernetes:
        template: *pod
        fail: 'securityContext: { runAsUser: 0 }'
        pass: ['securityContext: { runAsUser: 1000 }', "securityContext: { runAsUser: 0 }\nhostUsers: false"]

  - id: kubernetes-root-group
    title: Container is set to run in the root group
    resource_type: kubernetes.container
    severity: INFO
    cwe: CWE-250
    remediation: Set `runAsGroup` to a group other than 0, so that files which the root group may write stay out of reach.
    detect: { op: is, path: event/securityContext/runAsGroup, value: 0 }
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { runAsUser: 1000, runAsGroup: 0 }'
        pass: 'securityContext: { runAsUser: 1000, runAsGroup: 1000 }'

  - id: kubernetes-seccomp-unconfined
    title: Container turns seccomp off
    resource_type: kubernetes.container
    severity: MEDIUM
    cwe: CWE-693
    remediation: Use the seccomp profile `RuntimeDefault`, or a `Localhost` profile that adds the system calls that the program needs.
    detect: { op: is, path: event/securityContext/seccompProfile/type, value: Unconfined }
    examples:
      kubernetes:
        template: *pod
        fail: 'securityContext: { seccompProfile: { type: Unconfined } }'
        pass: 'securityContext: { seccompProfile: { type: RuntimeDefault } }'

  - id: kubernetes-apparmor-unconfined
    title: Container turns AppArmor off
    resource_type: kubernetes.container
    severity: MEDIUM
    cwe: CWE-693
    remediation: Remove the `unconfined` AppArmor profile, or load a profile of your own on the nodes and name that.
    detect: { op: is, path: event/securityContext/appArmorProfile/type, value: Unconfined }
    examples:
      kubernetes:
        template: |
          apiVersion: v1
          kind: Pod
          metadata:
            name: web
            annotations: { container.apparmor.security.beta.kubernetes.io/app: <?> }
          spec: { containers: [{ name: app, image: 'example.com/app:1' }] }
        fail: unconfined
        pass: runtime/default

  - id: kubernetes-selinux-unconfined
    title: Container takes an SELinux type that does not confine it
    resource_type: kubernetes.container
    severity: MEDIUM
    cwe: CWE-693
    remediation: Remove the `type` from `seLinuxOptions`, so that the runtime labels the container `container_t`.
    detect:
      {
        op: is,
        path: event/securityContext/seLinuxOptions/type,
        value: [spc_t, unconfined_t, container_runtime_t],
      }
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { seLinuxOptions: { type: spc_t } }'
        pass: 'securityContext: { seLinuxOptions: { type: container_t } }'

  - id: kubernetes-proc-unmasked
    title: Container sees the masked parts of /proc
    resource_type: kubernetes.container
    severity: MEDIUM
    cwe: CWE-668
    remediation: 'Remove `procMount: Unmasked`, or give the pod a user namespace with `hostUsers: false`.'
    detect:
      op: and
      rules:
        - { op: is, path: event/hostUsers, value: false, not: true }
        - { op: is, path: event/securityContext/procMount, value: Unmasked }
    examples:
      kubernetes:
        template: *container
        fail: 'securityContext: { procMount: Unmasked }'
        pass: 'securityContext: { procMount: Default }'

  - id: kubernetes-unsafe-sysctl
    title: Pod sets a kernel parameter that can affect its neighbours
    resource_type: kubernetes.pod
    severity: LOW
    cwe: CWE-653
    remediation: Keep to the sysctls that Kubernetes calls safe, or run the pod on nodes that are tainted for it alone.
    once: true
    detect:
      op: matches
      path: event/securityContext/sysctls/name
      value: '^(?!kernel.shm_rmid_forced$|net.ipv4.(?:ip_local_port_range|ip_local_reserved_ports|ip_unprivileged_port_start|ping_group_range|tcp_(?:syncookies|fin_timeout|keepalive_\w+|[rw]mem))$)'
    examples:
      kubernetes:
        template: *pod
        fail: 'securityContext: { sysctls: [{ name: kernel.msgmax, value: "65536" }] }'
        pass: 'securityContext: { sysctls: [{ name: net.ipv4.tcp_syncookies, value: "1" }] }'
