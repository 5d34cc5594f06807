rules:
  - id: kubernetes-cluster-role-allows-everything
    title: Cluster role can write to every resource
    resource_type: kubernetes.role
    severity: CRITICAL
    cwe: CWE-269
    remediation: List the API groups, resources and verbs that are needed. As it stands, the holder can make itself `cluster-admin`.
    once: true
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules: [*cluster-role, *core-group, *any-name, *writes, { op: is, path: event/resources, value: '*' }]
    supersedes: &narrower-grants
      - kubernetes-role-reads-everything
      - kubernetes-cluster-role-reads-secrets
      - kubernetes-role-accesses-secrets
      - kubernetes-role-escalates
      - kubernetes-role-impersonates
      - kubernetes-role-edits-rbac
      - kubernetes-role-enters-pods
      - kubernetes-role-proxies-to-nodes
      - kubernetes-role-issues-tokens
      - kubernetes-role-approves-certificates
      - kubernetes-role-edits-webhooks
      - kubernetes-role-creates-volumes
      - kubernetes-cluster-role-runs-pods
      - kubernetes-role-redirects-traffic
      - kubernetes-role-wildcard
    examples:
      kubernetes:
        template: *cluster-rule
        fail:
          - "apiGroups: ['*'], resources: ['*'], verbs: ['*']"
          - "apiGroups: [''], resources: ['*'], verbs: [get, patch]"
        pass: "apiGroups: [example.com], resources: ['*'], verbs: ['*']"

  - id: kubernetes-role-allows-everything
    title: Role can write to every resource of its namespace
    resource_type: kubernetes.role
    severity: HIGH
    cwe: CWE-269
    remediation: List the API groups, resources and verbs that are needed. The holder can now take every secret and service account in the namespace.
    once: true
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - { op: is, path: root/kind, value: Role }
          - *core-group
          - *any-name
          - *writes
          - { op: is, path: event/resources, value: '*' }
    supersedes: *narrower-grants
    examples:
      kubernetes:
        template: *namespace-rule
        fail: "apiGroups: ['*'], resources: ['*'], verbs: ['*']"
        pass: "apiGroups: [''], resources: [configmaps], verbs: [get]"

  - id: kubernetes-role-reads-everything
    title: Role can read every resource, secrets included
    resource_type: kubernetes.role
    severity: HIGH
    cwe: CWE-200
    remediation: List the resources to be read, or bind the built-in `view` role, which leaves secrets out.
    once: true
    detect:
      op: scope
      path: event/rules
      rule:
        { op: and, rules: [*core-group, *any-name, *reads, { op: is, path: event/resources, value: '*' }] }
    supersedes: [kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *cluster-rule
        fail: "apiGroups: ['*'], resources: ['*'], verbs: [get, list]"
        pass: "apiGroups: [apps], resources: ['*'], verbs: [get, list]"

  - id: kubernetes-cluster-role-reads-secrets
    title: Cluster role can read any secret
    resource_type: kubernetes.role
    severity: HIGH
    cwe: CWE-522
    remediation: Grant secrets through a Role in each namespace that needs it, or name them in `resourceNames`. `list` and `watch` return their contents too.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          [*cluster-role, *core-group, *any-name, *reads, { op: is, path: event/resources, value: secrets }]
    supersedes: [kubernetes-role-accesses-secrets, kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *cluster-rule
        fail: "apiGroups: [''], resources: [pods, secrets], verbs: [list]"
        pass:
          - "apiGroups: [''], resources: [secrets], resourceNames: [webhook], verbs: [get]"
          - 'apiGroups: [example.com], resources: [secrets], verbs: [get]'

  - id: kubernetes-role-accesses-secrets
    title: Role can read or change secrets without naming them
    resource_type: kubernetes.role
    severity: LOW
    cwe: CWE-522
    remediation: Name the secrets in `resourceNames`, or mount them into the pod, which needs no grant.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          [
            *core-group,
            *any-name,
            { op: exists, path: event/verbs },
            { op: is, path: event/resources, value: secrets },
          ]
    supersedes: [kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *namespace-rule
        fail: "apiGroups: [''], resources: [secrets], verbs: [get]"
        pass: "apiGroups: [''], resources: [secrets], resourceNames: [db], verbs: [get]"

  - id: kubernetes-role-escalates
    title: Role can grant itself permissions that it lacks
    resource_type: kubernetes.role
    severity: HIGH
    cwe: CWE-269
    remediation: Remove the verbs `escalate` and `bind`, which `*` includes, or limit them to named roles with `resourceNames`.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - *rbac-group
          - *any-name
          - { op: is, path: event/resources, value: [roles, clusterroles, '*'] }
          - { op: is, path: event/verbs, value: [escalate, bind, '*'] }
    supersedes: [kubernetes-role-edits-rbac, kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *cluster-rule
        fail: 'apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [bind]'
        pass: 'apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], resourceNames: [view], verbs: [bind]'

  - id: kubernetes-role-edits-rbac
    title: Role can change roles or their bindings
    resource_type: kubernetes.role
    severity: MEDIUM
    cwe: CWE-269
    remediation: Leave roles and bindings to the deployment pipeline. The holder can pass its permissions to anyone, and take others' away.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - *rbac-group
          - *any-name
          - { op: is, path: event/verbs, value: [create, update, patch, delete, deletecollection, '*'] }
          - {
              op: is,
              path: event/resources,
              value: [roles, clusterroles, rolebindings, clusterrolebindings, '*'],
            }
    supersedes: [kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *namespace-rule
        fail: 'apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [create]'
        pass: 'apiGroups: [rbac.authorization.k8s.io], resources: [rolebindings], verbs: [list]'

  - id: kubernetes-role-impersonates
    title: Role can act as any user, group or service account
    resource_type: kubernetes.role
    severity: HIGH
    cwe: CWE-269
    remediation: Remove the verb `impersonate`, or name in `resourceNames` whom the holder may act as.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - *core-group
          - *any-name
          - { op: is, path: event/resources, value: [users, groups, serviceaccounts, '*'] }
          - op: or
            rules:
              - { op: is, path: event/verbs, value: impersonate }
              - { op: and, rules: [*cluster-role, { op: is, path: event/verbs, value: '*' }] }
    supersedes: [kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *cluster-rule
        fail: "apiGroups: [''], resources: [users, groups], verbs: [impersonate]"
        pass: "apiGroups: [''], resources: [users], resourceNames: [auditor], verbs: [impersonate]"

  - id: kubernetes-role-enters-pods
    title: Role can run commands inside any pod
    resource_type: kubernetes.role
    severity: MEDIUM
    cwe: CWE-269
    remediation: Remove `pods/exec`, `pods/attach` and `pods/ephemeralcontainers`. A shell in a pod has its secrets and its service account.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - *core-group
          - *any-name
          - { op: is, path: event/verbs, value: [create, get, update, patch, '*'] }
          - {
              op: is,
              path: event/resources,
              value: [pods/exec, pods/attach, pods/ephemeralcontainers, '*/exec'],
            }
    supersedes: [kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *namespace-rule
        fail: "apiGroups: [''], resources: [pods/exec], verbs: [create]"
        pass: "apiGroups: [''], resources: [pods/log], verbs: [get]"

  - id: kubernetes-role-proxies-to-nodes
    title: Cluster role can call the kubelet of any node
    resource_type: kubernetes.role
    severity: HIGH
    cwe: CWE-269
    remediation: Grant `nodes/metrics` or `nodes/stats` instead. `nodes/proxy` can run commands in every pod, past admission control and the audit log.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - *cluster-role
          - *core-group
          - *any-name
          - { op: is, path: event/verbs, value: [get, create, '*'] }
          - { op: is, path: event/resources, value: nodes/proxy }
    supersedes: [kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *cluster-rule
        fail: "apiGroups: [''], resources: [nodes/proxy], verbs: [get]"
        pass: "apiGroups: [''], resources: [nodes/metrics], verbs: [get]"

  - id: kubernetes-role-issues-tokens
    title: Role can get a token for any service account
    resource_type: kubernetes.role
    severity: HIGH
    cwe: CWE-269
    remediation: Name the service accounts in `resourceNames`. The holder otherwise has the permissions of them all.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          [*core-group, *any-name, *writes, { op: is, path: event/resources, value: serviceaccounts/token }]
    supersedes: [kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *cluster-rule
        fail: "apiGroups: [''], resources: [serviceaccounts/token], verbs: [create]"
        pass: "apiGroups: [''], resources: [serviceaccounts/token], resourceNames: [vault], verbs: [create]"

  - id: kubernetes-role-approves-certificates
    title: Cluster role can approve certificates from any signer
    resource_type: kubernetes.role
    severity: HIGH
    cwe: CWE-269
    remediation: Name your own signer in `resourceNames`. A client certificate from the API server's signer can be made out to any user.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - { op: is, path: event/apiGroups, value: [certificates.k8s.io, '*'] }
          - op: or
            rules:
              - *any-name
              - {
                  op: is,
                  path: event/resourceNames,
                  value: [kubernetes.io/kube-apiserver-client, kubernetes.io/*],
                }
          - { op: is, path: event/resources, value: [signers, '*'] }
          - { op: is, path: event/verbs, value: [approve, '*'] }
    supersedes: [kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *cluster-rule
        fail: 'apiGroups: [certificates.k8s.io], resources: [signers], verbs: [approve]'
        pass: 'apiGroups: [certificates.k8s.io], resources: [signers], resourceNames: [example.com/mesh], verbs: [approve]'

  - id: kubernetes-role-edits-webhooks
    title: Cluster role can change any admission webhook
    resource_type: kubernetes.role
    severity: HIGH
    cwe: CWE-269
    remediation: Name the component's own webhook configuration in `resourceNames`. A webhook sees, and can rewrite, every object that is saved.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - { op: is, path: event/apiGroups, value: [admissionregistration.k8s.io, '*'] }
          - *any-name
          - *writes
          - {
              op: is,
              path: event/resources,
              value: [mutatingwebhookconfigurations, validatingwebhookconfigurations, '*'],
            }
    supersedes: [kubernetes-role-wildcard]
    examples:
      kubernetes:
        template: *cluster-rule
        fail: 'apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [patch]'
        pass: 'apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations], verbs: [get]'

  - id: kubernetes-role-creates-volumes
    title: Cluster role can create persistent volumes
    resource_type: kubernetes.role
    severity: LOW
    cwe: CWE-269
    remediation: Leave this to storage provisioners and grant claims instead. A persistent volume can point at any path of a node.
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - *cluster-role
          - *core-group
          - { op: is, path: event/verbs, value: [create, '*'] }
          - { op: is, path: event/resources, value: persistentvolumes }
    examples:
      kubernetes:
        template: *cluster-rule
        fail: "apiGroups: [''], resources: [persistentvolumes], verbs: [create]"
        pass: "apiGroups: [''], resources: [persistentvolumeclaims], verbs: [create]"

  - id: kubernetes-cluster-role-runs-pods
    title: Cluster role can start or change workloads
    resource_type: kubernetes.role
    severity: MEDIUM
    cwe: CWE-269
    remediation: Bind this in the namespaces that need it and not across the cluster. A new pod can mount any secret and service account of its namespace.
    once: true
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - *cluster-role
          - *any-name
          - *writes
          - { op: is, path: event/apiGroups, value: ['', apps, batch, extensions, '*'] }
          - op: is
            path: event/resources
            value:
              [
                pods,
                deployments,
                daemonsets,
                statefulsets,
                replicasets,
                replicationcontrollers,
                jobs,
                cronjobs,
                '*',
              ]
    examples:
      kubernetes:
        template: *cluster-rule
        fail: 'apiGroups: [apps], resources: [deployments], verbs: [create]'
        pass: 'apiGroups: [apps], resources: [deployments/scale], verbs: [update]'

  - id: kubernetes-role-redirects-traffic
    title: Role can change services, endpoints, ingresses or network policies
    resource_type: kubernetes.role
    severity: LOW
    cwe: CWE-923
    remediation: Name the objects in `resourceNames`, or drop the verbs that write. The holder can send other workloads' traffic to itself, or lift their isolation.
    once: true
    detect:
      op: scope
      path: event/rules
      rule:
        op: and
        rules:
          - *any-name
          - { op: is, path: event/verbs, value: [create, update, patch, delete, deletecollection, '*'] }
          - {
              op: is,
              path: event/apiGroups,
              value: ['', networking.k8s.io, discovery.k8s.io, extensions, '*'],
            }
          - {
              op: is,
              path: event/resources,
              value: [services, endpoints, endpointslices, ingresses, networkpolicies],
            }
    examples:
      kubernetes:
        template: *namespace-rule
        fail: "apiGroups: [''], resources: [endpoints], verbs: [update]"
        pass: "apiGroups: [''], resources: [endpoints], verbs: [watch]"

  - id: kubernetes-role-wildcard
    title: Role grants by wildcard
    resource_type: kubernetes.role
    severity: INFO
    cwe: CWE-269
    remediation: List the verbs and resources. A wildcard also grants those that a later version adds.
    detect:
      op: scope
      path: event/rules
      rule:
        op: or
        rules:
          - { op: is, path: event/verbs, value: '*' }
          - { op: is, path: event/resources, value: '*' }
    examples:
      kubernetes:
        template: *namespace-rule
        fail: "apiGroups: [example.com], resources: [widgets], verbs: ['*']"
        pass: 'apiGroups: [example.com], resources: [widgets], verbs: [get]'

  - id: kubernetes-binding-to-anonymous
    title: Role is bound to anonymous users
    resource_type: kubernetes.binding
    severity: CRITICAL
    cwe: CWE-306
    remediation: Bind the role to the users or service accounts that need it. These subjects take in callers who have no credentials at all.
    detect:
      op: scope
      path: event/subjects
      rule:
        op: and
        rules:
          - &not-discovery
            op: matches
            path: root/roleRef/name
            value: '^system:(?:public-info-viewer|discovery|basic-user|service-account-issuer-discovery)$|^kubeadm:bootstrap-signer-clusterinfo$'
            not: true
          - { op: is, path: event/name, value: ['system:anonymous', 'system:unauthenticated'] }
    supersedes: [kubernetes-cluster-admin-binding]
    examples:
      kubernetes:
        template: &binding |
          apiVersion: rbac.authorization.k8s.io/v1
          kind: ClusterRoleBinding
          metadata: { name: access }
          <?>
        fail: "roleRef: { kind: ClusterRole, name: view }\nsubjects: [{ kind: User, name: 'system:anonymous' }]"
        pass: "roleRef: { name: 'system:public-info-viewer' }\nsubjects: [{ kind: Group, name: 'system:unauthenticated' }]"

  - id: kubernetes-binding-to-all-accounts
    title: Role is bound to every user or every service account
    resource_type: kubernetes.binding
    severity: HIGH
    cwe: CWE-269
    remediation: Bind the role to named subjects. Every pod in the cluster is in these groups, and on some clouds so is any account of that cloud.
    detect:
      op: scope
      path: event/subjects
      rule:
        op: and
        rules:
          [
            *not-discovery,
            { op: is, path: event/name, value: ['system:authenticated', 'system:serviceaccounts'] },
          ]
    examples:
      kubernetes:
        template: *binding
        fail: "roleRef: { kind: ClusterRole, name: edit }\nsubjects: [{ kind: Group, name: 'system:authenticated' }]"
        pass: "roleRef: { kind: ClusterRole, name: edit }\nsubjects: [{ kind: Group, name: developers }]"

  - id: kubernetes-cluster-admin-binding
    title: Binding grants cluster-admin
    resource_type: kubernetes.binding
    severity: HIGH
    cwe: CWE-269
    remediation: Bind a role that lists what the subject needs. One leaked token of this subject controls all that the binding covers.
    detect: { op: is, path: event/roleRef/name, value: cluster-admin }
    supersedes: [kubernetes-binding-to-default-account]
    examples:
      kubernetes:
        template: *binding
        fail: "roleRef: { kind: ClusterRole, name: cluster-admin }\nsubjects: [{ kind: ServiceAccount, name: ci }]"
        pass: "roleRef: { kind: ClusterRole, name: view }\nsubjects: [{ kind: ServiceAccount, name: ci }]"

  - id: kubernetes-binding-to-default-account
    title: Role is bound to a default service account
    resource_type: kubernetes.binding
    severity: MEDIUM
    cwe: CWE-269
    remediation: Make a service account for the workload and bind that. Every pod that names none runs as `default`.
    once: true
    detect:
      op: scope
      path: event/subjects
      rule:
        op: and
        rules:
          - { op: is, path: event/kind, value: ServiceAccount }
          - { op: is, path: event/name, value: default }
    examples:
      kubernetes:
        template: *binding
        fail: "roleRef: { kind: ClusterRole, name: view }\nsubjects: [{ kind: ServiceAccount, name: default }]"
        pass: "roleRef: { kind: ClusterRole, name: view }\nsubjects: [{ kind: ServiceAccount, name: ci, namespace: default }]"
