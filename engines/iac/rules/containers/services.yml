rules:
  - id: compose-privileged
    title: Service is privileged
    resource_type: compose.service
    severity: HIGH
    cwe: CWE-250
    remediation: Remove `privileged`, and list what the service needs under `cap_add` and `devices`.
    detect: { op: is, path: event/privileged, value: true }
    supersedes:
      - compose-dangerous-capability
      - compose-added-capability
      - compose-confinement-off
      - compose-raw-device
      - compose-root-user
      - compose-host-user-namespace
    examples:
      compose:
        template: *service
        fail: ['privileged: true', 'privileged: ${DEBUG:-true}']
        pass: ['privileged: false', 'privileged: ${DEBUG}']

  - id: compose-runtime-socket-mounted
    title: Service mounts the Docker socket
    resource_type: compose.service
    severity: HIGH
    cwe: CWE-250
    remediation: Remove the mount, or put a proxy that allows only the needed calls in front of the socket. It gives root on the host, even with `:ro`.
    detect: { op: scope, path: event/hostPaths, rule: { op: is, path: event/reach, value: runtime } }
    examples:
      compose:
        template: *service
        fail:
          - 'volumes: ["/var/run/docker.sock:/var/run/docker.sock:ro"]'
          - 'volumes: [{ type: bind, source: /run/podman/podman.sock, target: /engine }]'
          - 'volumes: ["${RUNTIME_DIR}/docker.sock:/var/run/docker.sock"]'
        pass: 'volumes: ["data:/var/lib/app"]'

  - id: compose-sensitive-host-path
    title: Service mounts the root, the credentials or the system folders of its host
    resource_type: compose.service
    severity: HIGH
    cwe: CWE-668
    remediation: Mount only the file or folder that the service needs, with `:ro`. Pass a credential as a Compose secret.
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
    examples:
      compose:
        template: *service
        fail: ['volumes: ["/:/host:ro"]', 'volumes: ["~/.ssh:/root/.ssh"]', 'volumes: ["/proc:/host/proc"]']
        pass:
          [
            'volumes: ["/proc:/host/proc:ro"]',
            'volumes: ["./etc:/etc"]',
            'volumes: ["/etc/localtime:/etc/localtime"]',
            'volumes: [/var]',
          ]

  - id: compose-host-network
    title: Service shares the network of its host
    resource_type: compose.service
    severity: HIGH
    cwe: CWE-653
    remediation: Remove `network_mode` and publish the ports that are needed. The service now reaches all that listens on the host's loopback.
    detect: { op: is, path: event/network_mode, value: host }
    examples:
      compose: { template: *service, fail: 'network_mode: host', pass: 'network_mode: none' }

  - id: compose-host-pid
    title: Service shares the processes of its host
    resource_type: compose.service
    severity: HIGH
    cwe: CWE-653
    remediation: 'Remove `pid: host`. To watch one other service, share with that one through `pid: service:NAME`.'
    detect: { op: is, path: event/pid, value: host }
    examples:
      compose: { template: *service, fail: 'pid: host', pass: 'pid: service:web' }

  - id: compose-host-ipc
    title: Service shares the IPC namespace of its host
    resource_type: compose.service
    severity: HIGH
    cwe: CWE-653
    remediation: 'Remove `ipc: host`. If the service only needs more shared memory, set `shm_size`.'
    detect: { op: is, path: event/ipc, value: host }
    examples:
      compose: { template: *service, fail: 'ipc: host', pass: 'ipc: private' }

  - id: compose-host-user-namespace
    title: Service opts out of user namespace remapping
    resource_type: compose.service
    severity: MEDIUM
    cwe: CWE-653
    remediation: 'Remove `userns_mode: host`, so that root in the container is not root on a host that remaps users.'
    detect: { op: is, path: event/userns_mode, value: host }
    examples:
      compose: { template: *service, fail: 'userns_mode: host', pass: 'userns_mode: keep-id' }

  - id: compose-dangerous-capability
    title: Service has a capability that can break out of its container
    resource_type: compose.service
    severity: HIGH
    cwe: CWE-250
    remediation: Take the capability out of `cap_add`. It reaches the host's kernel or files.
    detect:
      op: is
      path: event/cap_add
      value: [ALL, SYS_ADMIN, SYS_MODULE, SYS_RAWIO, SYS_BOOT, DAC_READ_SEARCH, MAC_ADMIN, MAC_OVERRIDE, BPF]
    supersedes: [compose-added-capability]
    examples:
      compose: { template: *service, fail: 'cap_add: [CAP_SYS_ADMIN]', pass: 'cap_drop: [ALL]' }

  - id: compose-added-capability
    title: Service can administer the network, trace processes or set the clock
    resource_type: compose.service
    severity: LOW
    cwe: CWE-250
    remediation: Take the capability out of `cap_add`, or keep it in an override file that is used only for debugging.
    detect:
      {
        op: is,
        path: event/cap_add,
        value: [NET_ADMIN, SYS_PTRACE, SYS_TIME, SYSLOG, PERFMON, AUDIT_CONTROL],
      }
    examples:
      compose:
        { template: *service, fail: 'cap_add: [NET_ADMIN]', pass: 'cap_add: [CHOWN, NET_BIND_SERVICE]' }

  - id: compose-confinement-off
    title: Service turns seccomp, AppArmor or SELinux off
    resource_type: compose.service
    severity: MEDIUM
    cwe: CWE-693
    remediation: Remove the entry from `security_opt`, or name a profile that allows what the service needs.
    detect:
      op: is
      path: event/security_opt
      value: [seccomp=unconfined, apparmor=unconfined, label=disable, systempaths=unconfined]
    examples:
      compose:
        template: *service
        fail: ['security_opt: ["seccomp:unconfined"]', 'security_opt: [apparmor=unconfined]']
        pass: 'security_opt: ["no-new-privileges:true"]'

  - id: compose-raw-device
    title: Service gets a disk or the memory of its host
    resource_type: compose.service
    severity: HIGH
    cwe: CWE-668
    remediation: Mount a folder instead. A block device can be read and written past every file permission.
    detect:
      {
        op: matches,
        path: event/devices,
        value: '^/dev(?:/?$|/(?:k?mem$|port$|[sv]d[a-z]|xvd|nvme|mapper/|dm-|disk/))',
      }
    examples:
      compose:
        {
          template: *service,
          fail: 'devices: ["/dev/sda:/dev/xvda"]',
          pass: 'devices: [/dev/dri, /dev/net/tun]',
        }

  - id: compose-root-user
    title: Service is set to run as root
    resource_type: compose.service
    severity: LOW
    cwe: CWE-250
    remediation: Remove `user`, or name one that is not root, and make it the owner of the service's volumes.
    detect: { op: is, path: event/user, value: [root, 0] }
    examples:
      compose: { template: *service, fail: ['user: root', 'user: "0:0"'], pass: 'user: "1000:0"' }

  - id: compose-docker-api-published
    title: Docker's unauthenticated API is published
    resource_type: compose.service
    severity: CRITICAL
    cwe: CWE-306
    remediation: Do not publish port 2375. Reach the daemon over the project's own network, or on 2376 with client certificates.
    detect:
      op: scope
      path: event/ports
      rule:
        op: and
        rules:
          - &public { op: is, path: event/isPublic, value: true }
          - { op: is, path: event/name, value: 2375 }
    examples:
      compose: { template: *service, fail: 'ports: ["2375:2375"]', pass: 'ports: ["127.0.0.1:2375:2375"]' }

  - id: compose-database-port-published
    title: Database port is published on every interface
    resource_type: compose.service
    severity: MEDIUM
    cwe: CWE-1327
    remediation: Put `127.0.0.1:` before the port, or drop it, since other services reach it anyway. A published port bypasses the host's usual firewall rules.
    once: true
    detect:
      op: scope
      path: event/ports
      rule:
        op: and
        rules:
          - *public
          - {
              op: is,
              path: event/name,
              value: [1433, 1521, 2181, 2379, 3306, 5432, 5672, 5984, 6379, 9042, 9200, 11211, 27017],
            }
    examples:
      compose:
        template: *service
        fail:
          [
            'ports: ["15432:5432"]',
            'ports: [6379]',
            'ports: [{ target: 3306, published: 3306 }]',
            'ports: ["[::]:6379:6379/tcp"]',
          ]
        pass:
          [
            'ports: ["127.0.0.1:5432:5432"]',
            'ports: ["[::1]:5432:5432"]',
            'ports: ["${BIND}:5432:5432"]',
            'expose: [5432]',
          ]

  - id: compose-debug-port-published
    title: Debugger's port is published on every interface
    resource_type: compose.service
    severity: MEDIUM
    cwe: CWE-489
    remediation: Put `127.0.0.1:` before the port. Whoever connects to a debugger can run code in the service.
    once: true
    detect:
      op: scope
      path: event/ports
      rule: { op: and, rules: [*public, { op: is, path: event/name, value: [2345, 9222, 9229] }] }
    examples:
      compose: { template: *service, fail: 'ports: ["9229:9229"]', pass: 'ports: ["127.0.0.1:9229:9229"]' }

  - id: compose-credential-in-environment
    title: Service gets a credential that is written in the Compose file
    resource_type: compose.service
    severity: MEDIUM
    cwe: CWE-798
    remediation: Take it from a Compose secret or from a variable without a default, as in `${NAME:?}`, and change it wherever it was used.
    detect:
      op: scope
      path: event/environment
      rule:
        op: and
        rules:
          - &credential { op: is, path: event/holdsCredential, value: true }
          - { op: is, path: event/isStock, value: false }
    examples:
      compose:
        template: *service
        fail:
          [
            'environment: { DB_PASSWORD: tangerine }',
            'environment: ["DB_PASSWORD=${DB_PASSWORD:-tangerine}"]',
          ]
        pass:
          [
            'environment: [DB_PASSWORD]',
            'environment: { DB_PASSWORD: "${DB_PASSWORD:?}" }',
            'environment: { DB_PASSWORD_FILE: /run/secrets/db }',
          ]

  - id: compose-stock-password-published
    title: Service with a published port has a password that anyone would guess
    resource_type: compose.service
    severity: MEDIUM
    cwe: CWE-1393
    remediation: Take the password from a variable without a default, as in `${NAME:?}`, or put `127.0.0.1:` before the port.
    once: true
    detect:
      op: and
      rules:
        - { op: is, path: event/isPublished, value: true }
        - op: scope
          path: event/environment
          rule:
            op: and
            rules:
              - *credential
              - &stock { op: is, path: event/isStock, value: true }
              # The variables with which a server's image sets its own password.
              - op: matches
                path: event/name
                value: '^(?:POSTGRES(?:QL)?|MYSQL|MARIADB|MONGO_INITDB|REDIS|RABBITMQ_DEFAULT|MINIO|ELASTIC|COUCHDB|(?:KEYCLOAK|KC_BOOTSTRAP|GF_SECURITY)_ADMIN|PGADMIN_DEFAULT)_(?:ROOT_)?PASS(?:WORD)?$'
    supersedes: [compose-stock-password]
    examples:
      compose:
        template: *service
        fail: "ports: ['5432:5432']\nenvironment: { POSTGRES_USER: shop, POSTGRES_PASSWORD: shop }"
        pass:
          - "ports: ['127.0.0.1:5432:5432']\nenvironment: { POSTGRES_PASSWORD: postgres }"
          - "ports: ['80:80']\nenvironment: { DB_PASSWORD: postgres }"
  - id: compose-stock-password
    title: Service gets a password that anyone would guess
    resource_type: compose.service
    severity: INFO
    cwe: CWE-1393
    remediation: Wherever it guards real data, take it from a variable without a default, as in `${NAME:?}`.
    once: true
    detect: { op: scope, path: event/environment, rule: { op: and, rules: [*credential, *stock] } }
    examples:
      compose:
        template: *service
        fail:
          [
            'environment: { DB_PASSWORD: password }',
            'environment: { DB_URL: "postgres://shop:shop@db/shop" }',
          ]
        pass: 'environment: { DB_PASSWORD: "${DB_PASSWORD:?}" }'
  - id: compose-authentication-off
    title: Database is started without authentication
    resource_type: compose.service
    severity: MEDIUM
    cwe: CWE-306
    remediation: Give the database a password from a secret, and remove the variable that lets it start without one.
    once: true
    detect:
      op: scope
      path: event/environment
      rule:
        op: or
        rules:
          - op: and
            rules:
              - {
                  op: matches,
                  path: event/name,
                  value: 'ALLOW_(?:EMPTY_(?:ROOT_)?PASSWORD|NONE_AUTHENTICATION|ANONYMOUS_LOGIN)$|^DISABLE_SECURITY_PLUGIN$',
                }
              - { op: is, path: event/value, value: [true, 'yes', 1] }
          - op: and
            rules:
              - {
                  op: is,
                  path: event/name,
                  value:
                    [POSTGRES_HOST_AUTH_METHOD, NEO4J_AUTH, xpack.security.enabled, plugins.security.enabled],
                }
              - { op: is, path: event/value, value: [trust, none, false] }
    examples:
      compose:
        template: *service
        fail:
          [
            'environment: [POSTGRES_HOST_AUTH_METHOD=trust]',
            'environment: { MYSQL_ALLOW_EMPTY_PASSWORD: "yes" }',
          ]
        pass: 'environment: [POSTGRES_HOST_AUTH_METHOD=scram-sha-256]'

  - id: compose-certificate-check-off
    title: Service does not verify TLS certificates
    resource_type: compose.service
    severity: MEDIUM
    cwe: CWE-295
    remediation: Remove the variable and mount your own certificate authority, for Node.js through `NODE_EXTRA_CA_CERTS`.
    detect:
      op: scope
      path: event/environment
      rule:
        op: and
        rules:
          - { op: is, path: event/name, value: [NODE_TLS_REJECT_UNAUTHORIZED, PYTHONHTTPSVERIFY] }
          - { op: is, path: event/value, value: 0 }
    examples:
      compose:
        template: *service
        fail: 'environment: [NODE_TLS_REJECT_UNAUTHORIZED=0]'
        pass: 'environment: [NODE_TLS_REJECT_UNAUTHORIZED=1]'

  - id: compose-proxy-dashboard-open
    title: Traefik serves its API and dashboard without authentication
    resource_type: compose.service
    severity: MEDIUM
    cwe: CWE-306
    remediation: Remove `--api.insecure`, and route to `api@internal` behind a middleware that authenticates.
    detect: { op: matches, path: event/commandLine, value: '--api\.insecure(?:=true)?(?:\s|$)' }
    examples:
      compose:
        { template: *service, fail: 'command: [--api.insecure=true]', pass: 'command: --api.insecure=false' }

  - id: compose-image-not-pinned
    title: Service pulls whichever image is latest
    resource_type: compose.service
    severity: INFO
    cwe: CWE-1357
    remediation: Name a version or a digest, so that each host runs the image that was reviewed.
    detect: { op: is, path: event/image/floats, value: true }
    examples:
      compose:
        template: |
          services:
            app: { <?> }
        fail: ['image: redis', 'image: "example.com/app:${TAG:-latest}"']
        pass: ['image: "redis:7"', 'image: example.com/app, build: .', 'image: "example.com/app:${TAG}"']
