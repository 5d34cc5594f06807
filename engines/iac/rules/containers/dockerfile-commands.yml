rules:
  - id: dockerfile-download-run-as-script
    title: Build runs a downloaded script without checking it
    resource_type: dockerfile.stage
    severity: MEDIUM
    cwe: CWE-494
    remediation: Download a fixed version to a file, compare its checksum, and only then run it.
    detect:
      op: scope
      path: event/runs/commands
      rule: { op: and, rules: [*downloads, *remote, { op: is, path: event/outputIsRun, value: true }] }
    examples:
      dockerfile:
        template: *run
        fail:
          - curl -fsSL https://example.com/setup | sudo -E bash -
          - sh -c "$(wget -qO- https://example.com/setup)"
          - "<<EOF\nset -e\ncurl https://example.com/setup | sh -s -- -y\nEOF"
        pass:
          - curl -fsSL https://example.com/tool.tgz | tar xz
          - curl https://example.com/index | python3 -m json.tool
          - echo "curl https://example.com/setup | sh"
          - curl -f https://example.com/ping || sh

  - id: dockerfile-download-over-http
    title: Build downloads over a connection without TLS
    resource_type: dockerfile.stage
    severity: MEDIUM
    cwe: CWE-319
    remediation: Use an `https` address, or verify the file's checksum in the same step. Anyone on the way can replace it.
    detect:
      op: scope
      path: event/runs
      rule:
        op: and
        rules:
          - {
              op: matches,
              path: event/commands/text,
              value: '\bsha(?:256|384|512)sum\b|\bgpg .*--verify',
              not: true,
            }
          - op: scope
            path: event/commands
            rule:
              op: and
              rules:
                - *remote
                - {
                    op: matches,
                    path: event/text,
                    value: '\b(?:curl|wget|git clone|pip3? install|rpm -\w+) (?:.* )?(?:http|ftp|git)://',
                  }
                - { op: is, path: event/args, value: [--proxy, -x], not: true }
    examples:
      dockerfile:
        template: *run
        fail: wget http://example.com/tool.tgz
        pass:
          - wget https://example.com/tool.tgz
          - curl http://localhost:8080/ready
          - wget http://example.com/tool.tgz && sha256sum -c tool.sha256

  - id: dockerfile-certificate-check-off
    title: Build turns certificate verification off
    resource_type: dockerfile.stage
    severity: HIGH
    cwe: CWE-295
    remediation: Remove the option and install `ca-certificates`, or add your own authority to the trust store.
    detect:
      op: scope
      path: event/runs/commands
      rule:
        op: and
        rules:
          - *remote
          - op: or
            rules:
              - op: and
                rules:
                  - { op: is, path: event/program, value: curl }
                  - { op: matches, path: event/args, value: '^(?:--insecure|-[sSLfOJv#46]*k[a-zA-Z]*)$' }
              - { op: is, path: event/args, value: --no-check-certificate }
              - op: matches
                path: event/text
                case sensitive: false
                value: '\bpip3? .*--trusted-host|(?:strict-ssl|sslverify|ssl_verify)[ =](?:false|0)\b|\bGIT_SSL_NO_VERIFY=(?:1|true)|\bNODE_TLS_REJECT_UNAUTHORIZED=0|Verify-Peer[ =]"?false'
    examples:
      dockerfile:
        template: *run
        fail:
          - curl -fskL https://example.com/tool -o tool
          - wget --no-check-certificate https://example.com/tool
          - npm config set strict-ssl false
          - '["git", "config", "--global", "http.sslVerify", "false"]'
        pass:
          [
            'curl -fsSL https://example.com/tool -o tool',
            'tar -xkf tool.tar',
            'curl -k https://localhost:8443/',
          ]

  - id: dockerfile-package-signatures-off
    title: Build installs packages without checking their signatures
    resource_type: dockerfile.stage
    severity: HIGH
    cwe: CWE-347
    remediation: Import the repository's signing key and remove the option.
    detect:
      op: scope
      path: event/runs/commands
      rule:
        op: or
        rules:
          - op: is
            path: event/args
            value:
              [
                --allow-unauthenticated,
                --allow-insecure-repositories,
                --force-yes,
                --allow-untrusted,
                --nogpgcheck,
                --no-gpg-checks,
                --nosignature,
              ]
          - { op: matches, path: event/text, value: '\[[^\]]*trusted=yes|AllowUnauthenticated[ =]"?true' }
    examples:
      dockerfile:
        template: *run
        fail:
          [
            'apk add --allow-untrusted tool',
            'echo "deb [trusted=yes] https://example.com/apt /" > /etc/apt/sources.list',
          ]
        pass: apk add tool

  - id: dockerfile-host-key-check-off
    title: Build turns SSH host key checking off
    resource_type: dockerfile.stage
    severity: MEDIUM
    cwe: CWE-322
    remediation: Put the server's public key in `known_hosts` instead of setting `StrictHostKeyChecking no`.
    detect:
      op: scope
      path: event/runs/commands
      rule:
        {
          op: matches,
          path: event/text,
          value: 'StrictHostKeyChecking[ =]+(?:no|off)\b',
          case sensitive: false,
        }
    examples:
      dockerfile:
        template: *run
        fail: echo "StrictHostKeyChecking no" >> /etc/ssh/ssh_config
        pass: echo "StrictHostKeyChecking yes" >> /etc/ssh/ssh_config

  - id: dockerfile-credential-in-command
    title: Command holds a password in a URL
    resource_type: dockerfile.stage
    severity: HIGH
    cwe: CWE-798
    remediation: Change the password and read it from `RUN --mount=type=secret`. The image's history shows every command.
    detect:
      { op: scope, path: event/runs/commands, rule: { op: is, path: event/hasPasswordInUrl, value: true } }
    examples:
      dockerfile:
        template: *run
        fail: git clone https://build:tangerine@example.com/app.git
        pass: git clone https://build:${TOKEN}@example.com/app.git

  - id: dockerfile-account-password
    title: Image has an account with a fixed or empty password
    resource_type: dockerfile.stage
    severity: HIGH
    cwe: CWE-259
    remediation: Leave the account locked. Every container of the image shares this password, and whoever pulls the image can read it.
    detect:
      op: scope
      path: event/runs/commands
      rule:
        op: and
        rules:
          - *shipped
          - op: or
            rules:
              - { op: matches, path: event/text, value: '^(?:sudo )?passwd (?:-d|--delete) ' }
              - op: and
                rules:
                  - { op: is, path: event/feeds, value: chpasswd }
                  - { op: matches, path: event/args, value: '^[^:]+:[^$*!]' }
    examples:
      dockerfile:
        template: *run
        fail: ["echo 'root:tangerine' | chpasswd", passwd -d root]
        pass: [passwd -l root, 'echo "app:$(openssl rand -hex 16)" | chpasswd']

  - id: dockerfile-ssh-root-login
    title: SSH server in the image admits root or empty passwords
    resource_type: dockerfile.stage
    severity: MEDIUM
    cwe: CWE-250
    remediation: Leave `PermitRootLogin` and `PermitEmptyPasswords` at their defaults.
    detect:
      op: scope
      path: event/runs/commands
      rule:
        op: and
        rules:
          - *shipped
          - { op: is, path: event/program, value: [echo, printf, sed] }
          - { op: matches, path: event/args, value: 'Permit(?:RootLogin|EmptyPasswords) yes(?!.*Permit)' }
    examples:
      dockerfile:
        template: *run
        fail: sed -i 's/#PermitRootLogin prohibit-password/PermitRootLogin yes/' /etc/ssh/sshd_config
        pass: sed -i 's/PermitRootLogin yes/PermitRootLogin no/' /etc/ssh/sshd_config

  - id: dockerfile-passwordless-sudo
    title: Image lets a user become root without a password
    resource_type: dockerfile.stage
    severity: MEDIUM
    cwe: CWE-250
    remediation: Remove the sudoers entry, or limit it to named commands. It undoes running as another user.
    detect:
      op: scope
      path: event/runs/commands
      rule: { op: and, rules: [*shipped, { op: matches, path: event/text, value: 'NOPASSWD: ?ALL' }] }
    examples:
      dockerfile:
        template: *run
        fail: echo 'app ALL=(ALL) NOPASSWD:ALL' >> /etc/sudoers
        pass: echo 'app ALL=(ALL) NOPASSWD:/usr/sbin/nginx' >> /etc/sudoers

  - id: dockerfile-sudo
    title: Build uses sudo
    resource_type: dockerfile.stage
    severity: INFO
    cwe: CWE-250
    remediation: Switch with `USER root` and back, so that the image need not contain sudo.
    once: true
    detect: { op: and, rules: [*shipped, { op: is, path: event/runs/commands/usesSudo, value: true }] }
    examples:
      dockerfile: { template: *run, fail: sudo make install, pass: apt-get remove -y sudo }

  - id: dockerfile-world-writable
    title: Image has files that every user can change
    resource_type: dockerfile.stage
    severity: LOW
    cwe: CWE-732
    remediation: Make the application's user or group the owner, and give write access to that alone.
    detect:
      op: or
      rules:
        - op: scope
          path: event/runs/commands
          rule:
            op: and
            rules:
              - *shipped
              - { op: is, path: event/program, value: chmod }
              - { op: matches, path: event/args, value: '^/(?:var/)?tmp/?$', not: true }
              - {
                  op: matches,
                  path: event/args,
                  value: '^0?[0-7]{2}[2367]$|^[ug]*[ao][ugo]*[+=][rxX]*w[rxX]*$',
                }
        - op: scope
          path: event/copyModes
          rule: { op: and, rules: [*shipped, { op: matches, path: event/mode, value: '^0?[0-7]{2}[2367]$' }] }
    examples:
      dockerfile:
        template: *instructions
        fail: [RUN chmod -R 777 /app, RUN chmod a+rw /data, COPY --chmod=777 app /app]
        pass: [RUN chmod 755 /app, RUN chmod 1777 /scratch, RUN chmod 777 /tmp, RUN chmod g+w /app]

  - id: dockerfile-setuid
    title: Image has a program that runs as its owner
    resource_type: dockerfile.stage
    severity: MEDIUM
    cwe: CWE-250
    remediation: Drop the setuid bit. Give the file one capability with `setcap` if that is all it needs.
    detect:
      op: scope
      path: event/runs/commands
      rule:
        op: and
        rules:
          - *shipped
          - { op: is, path: event/program, value: chmod }
          - { op: matches, path: event/args, value: '^0?[4-7][0-7]{3}$|^(?:[go]*[ua][go]*)?\+[rwx]*s[rwx]*$' }
    examples:
      dockerfile:
        template: *run
        fail: [chmod u+s /bin/tool, chmod 4755 /bin/tool]
        pass: [chmod a-s /bin/tool, chmod g+s /data, chmod 0755 /bin/tool]

  - id: dockerfile-insecure-build-step
    title: Build step runs without a sandbox
    resource_type: dockerfile.stage
    severity: MEDIUM
    cwe: CWE-250
    remediation: Remove `--security=insecure`, which runs the step as a privileged container on the builder.
    detect: { op: scope, path: event/runs, rule: { op: is, path: event/security, value: insecure } }
    examples:
      dockerfile: { template: *run, fail: --security=insecure make, pass: --network=none make }

  - id: dockerfile-apt-key
    title: Signing key is trusted for every apt repository
    resource_type: dockerfile.stage
    severity: LOW
    cwe: CWE-345
    remediation: Save the key under /etc/apt/keyrings and name it with `signed-by` in its own source. A key from `apt-key` can sign any package.
    detect:
      op: scope
      path: event/runs/commands
      rule:
        op: and
        rules:
          - { op: is, path: event/program, value: apt-key }
          - { op: is, path: event/args, value: --keyring, not: true }
          - { op: is, path: event/args, value: [add, adv] }
    examples:
      dockerfile: { template: *run, fail: cat key.asc | apt-key add -, pass: apt-key list }

  - id: dockerfile-stale-package-index
    title: Package index is updated in a layer of its own
    resource_type: dockerfile.stage
    severity: INFO
    cwe: CWE-1104
    remediation: Update and install in one `RUN`. A cached index gives later builds packages without their newest fixes.
    detect:
      op: scope
      path: event/runs
      rule:
        op: and
        rules:
          - { op: is, path: event/hasMount, value: false }
          - {
              op: matches,
              path: event/commands/args,
              value: '^(?:install|add|(?:dist-|full-)?upgrade|build-dep)$|\.sh$',
              not: true,
            }
          - { op: matches, path: event/commands/text, value: '\b(?:apt-get|apt|apk) (?:-\S+ )*update\b' }
    examples:
      dockerfile: { template: *run, fail: apt-get update, pass: apt-get update && apt-get install -y git }

  - id: dockerfile-recommended-packages
    title: apt installs recommended packages as well
    resource_type: dockerfile.stage
    severity: INFO
    remediation: Add `--no-install-recommends`. Packages that nothing uses still bring their vulnerabilities.
    detect:
      op: scope
      path: event/runs/commands
      rule:
        op: and
        rules:
          - *apt
          - { op: matches, path: event/args, value: 'no-install-recommends|Install-Recommends', not: true }
          - *installs
    examples:
      dockerfile:
        template: *run
        fail: DEBIAN_FRONTEND=noninteractive apt-get -y install git
        pass: apt-get install -y --no-install-recommends git

  - id: dockerfile-install-asks
    title: Package installation stops to ask for confirmation
    resource_type: dockerfile.stage
    severity: INFO
    remediation: Add `-y`. Without it the build fails on the day that the package needs another.
    detect:
      op: scope
      path: event/runs/commands
      rule:
        op: and
        rules:
          - { op: is, path: event/program, value: [apt-get, apt, yum, dnf] }
          - {
              op: matches,
              path: event/args,
              value: '^-[a-z]*(?:y|qq)|^--(?:yes|assume-?yes)$|^\$',
              not: true,
            }
          - *installs
    examples:
      dockerfile:
        { template: *run, fail: apt-get install git, pass: [apt-get install -qy git, dnf -y install git] }

  - id: dockerfile-package-cache-kept
    title: Package manager's cache stays in the layer
    resource_type: dockerfile.stage
    severity: INFO
    remediation: Use `apk add --no-cache`, end the same `RUN` with `dnf clean all` or its like, or mount the cache.
    detect:
      op: scope
      path: event/runs
      rule:
        op: and
        rules:
          - { op: is, path: event/hasMount, value: false }
          - {
              op: matches,
              path: event/commands/text,
              value: ' clean\b|zypper cc\b|\brm .*/var/cache',
              not: true,
            }
          - op: matches
            path: event/commands/text
            value: '\bapk (?!.*--no-cache)(?:-\S+ )*add\b|\b(?:yum|t?dnf|microdnf|zypper) (?:-\S+ )*(?:install|in)\b'
    examples:
      dockerfile:
        template: *run
        fail: [apk add git, dnf install -y git]
        pass: [apk add --no-cache git, dnf install -y git && dnf clean all]
