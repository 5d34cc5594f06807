rules:
  - id: kubernetes-sensitive-port-load-balanced
    title: Load balancer publishes a database or administration port
    resource_type: kubernetes.service
    severity: HIGH
    cwe: CWE-668
    remediation: Make the Service a `ClusterIP`, mark the load balancer as internal, or list who may connect in `loadBalancerSourceRanges`.
    detect:
      op: and
      rules:
        - &sensitive-port
          op: is
          path: event/spec/ports/port
          value:
            [
              22,
              1433,
              1521,
              2375,
              2376,
              2379,
              3306,
              3389,
              5432,
              5984,
              6379,
              9042,
              9200,
              10250,
              11211,
              27017,
              44134,
            ]
        - op: scope
          path: event/annotations
          not: true
          rule:
            op: or
            rules:
              - { op: matches, path: event/name, value: 'internal|private|source-ranges' }
              - { op: is, path: event/value, value: [internal, intranet], case sensitive: false }
        - op: or
          rules:
            - { op: exists, path: event/spec/loadBalancerSourceRanges, not: true }
            - { op: is, path: event/spec/loadBalancerSourceRanges, value: [0.0.0.0/0, '::/0'] }
        - { op: is, path: event/spec/type, value: LoadBalancer }
    examples:
      kubernetes:
        template: *service
        fail: "metadata: { name: db }\nspec: { type: LoadBalancer, ports: [{ port: 5432 }] }"
        pass:
          - "metadata: { name: web }\nspec: { type: LoadBalancer, ports: [{ port: 443 }] }"
          - "metadata: { name: db }\nspec: { type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.0/8], ports: [{ port: 5432 }] }"
          - "metadata: { name: db, annotations: { networking.gke.io/load-balancer-type: Internal } }\nspec: { type: LoadBalancer, ports: [{ port: 5432 }] }"

  - id: kubernetes-sensitive-port-on-nodes
    title: Service opens a database or administration port on every node
    resource_type: kubernetes.service
    severity: MEDIUM
    cwe: CWE-668
    remediation: Make the Service a `ClusterIP`, and reach it from outside with `kubectl port-forward`.
    detect: { op: and, rules: [*sensitive-port, { op: is, path: event/spec/type, value: NodePort }] }
    examples:
      kubernetes:
        template: *service
        fail: "metadata: { name: cache }\nspec: { type: NodePort, ports: [{ port: 6379 }] }"
        pass: "metadata: { name: cache }\nspec: { ports: [{ port: 6379 }] }"

  - id: kubernetes-service-external-ips
    title: Service claims addresses that the cluster does not manage
    resource_type: kubernetes.service
    severity: LOW
    cwe: CWE-923
    remediation: Use a load balancer or an ingress, and deny `externalIPs` at admission. The field captures all of the cluster's traffic to those addresses.
    detect: { op: exists, path: event/spec/externalIPs }
    examples:
      kubernetes:
        template: *service
        fail: "metadata: { name: web }\nspec: { externalIPs: [192.0.2.10] }"
        pass: "metadata: { name: web }\nspec: { externalIPs: [] }"

  - id: kubernetes-ingress-without-tls
    title: Ingress serves its hosts without TLS
    resource_type: kubernetes.ingress
    severity: LOW
    cwe: CWE-319
    remediation: Add a `tls` section for the hosts, unless a proxy in front of the cluster ends TLS.
    detect:
      op: and
      rules:
        - { op: matches, path: event/spec/rules/host, value: '^(?!.*(?:localhost|\.local|\.test)$).' }
        - { op: matches, path: event/annotations/name, value: 'cert|tls|ssl-passthrough', not: true }
        - { op: exists, path: event/spec/tls, not: true }
    examples:
      kubernetes:
        template: *ingress
        fail: "metadata: { name: web }\nspec: { rules: [{ host: shop.example.com }] }"
        pass:
          - "metadata: { name: web }\nspec: { rules: [{ host: shop.example.com }], tls: [{ secretName: shop }] }"
          - "metadata: { name: web, annotations: { alb.ingress.kubernetes.io/certificate-arn: a } }\nspec: { rules: [{ host: shop.example.com }] }"

  - id: kubernetes-ingress-allows-plain-http
    title: Ingress has a certificate but does not redirect to HTTPS
    resource_type: kubernetes.ingress
    severity: LOW
    cwe: CWE-319
    remediation: Remove the annotation that turns `ssl-redirect` off.
    detect:
      op: scope
      path: event/annotations
      rule:
        op: and
        rules:
          - { op: exists, path: root/spec/tls }
          - { op: ends with, path: event/name, value: ingress.kubernetes.io/ssl-redirect }
          - { op: is, path: event/value, value: false }
    examples:
      kubernetes:
        template: &annotated-ingress |
          apiVersion: networking.k8s.io/v1
          kind: Ingress
          metadata:
            name: web
            annotations:
              <?>
          spec: { tls: [{ secretName: shop }] }
        fail: 'nginx.ingress.kubernetes.io/ssl-redirect: "false"'
        pass: 'nginx.ingress.kubernetes.io/ssl-redirect: "true"'

  - id: kubernetes-ingress-snippet
    title: Ingress puts raw configuration into the shared nginx
    resource_type: kubernetes.ingress
    severity: LOW
    cwe: CWE-94
    remediation: Use the annotation made for the purpose, and turn `allow-snippet-annotations` off. While it is on, whoever can write an ingress can read the controller's secrets.
    once: true
    detect:
      op: scope
      path: event/annotations
      rule: { op: matches, path: event/name, value: '^nginx\.ingress\.kubernetes\.io/[\w-]+-snippet$' }
    examples:
      kubernetes:
        template: *annotated-ingress
        fail: 'nginx.ingress.kubernetes.io/server-snippet: "gzip on;"'
        pass: 'nginx.ingress.kubernetes.io/proxy-body-size: 8m'

  - id: kubernetes-network-policy-allows-all-ingress
    title: Network policy lets anything connect to every pod of its namespace
    resource_type: kubernetes.network_policy
    severity: MEDIUM
    cwe: CWE-923
    remediation: Select the pods and name their callers or ports. Policies add up, so this one cancels all the others in the namespace.
    once: true
    detect:
      op: and
      rules:
        - &no-labels { op: exists, path: event/spec/podSelector/matchLabels/*, not: true }
        - &no-expressions { op: exists, path: event/spec/podSelector/matchExpressions, not: true }
        - op: scope
          path: event/spec/ingress
          rule:
            op: and
            rules:
              - { op: exists, path: event/ports, not: true }
              - op: or
                rules:
                  - { op: exists, path: event/from, not: true }
                  - { op: is, path: event/from/ipBlock/cidr, value: [0.0.0.0/0, '::/0'] }
    examples:
      kubernetes:
        template: *network-policy
        fail:
          [
            'podSelector: {}, ingress: [{}]',
            'podSelector: {}, ingress: [{ from: [{ ipBlock: { cidr: 0.0.0.0/0 } }] }]',
          ]
        pass:
          - 'podSelector: {}, policyTypes: [Ingress]'
          - 'podSelector: { matchLabels: { app: web } }, ingress: [{}]'
          - 'podSelector: {}, ingress: [{ from: [{ podSelector: {} }] }]'

  - id: kubernetes-network-policy-allows-all-egress
    title: Network policy lets every pod of its namespace connect anywhere
    resource_type: kubernetes.network_policy
    severity: LOW
    cwe: CWE-923
    remediation: Name the destinations or ports. At the least, except the cloud's metadata service from the address block.
    once: true
    detect:
      op: and
      rules:
        - *no-labels
        - *no-expressions
        - op: scope
          path: event/spec/egress
          rule:
            op: and
            rules:
              - { op: exists, path: event/ports, not: true }
              - { op: exists, path: event/to/ipBlock/except, not: true }
              - op: or
                rules:
                  - { op: exists, path: event/to, not: true }
                  - { op: is, path: event/to/ipBlock/cidr, value: [0.0.0.0/0, '::/0'] }
    examples:
      kubernetes:
        template: *network-policy
        fail: 'podSelector: {}, egress: [{}]'
        pass: 'podSelector: {}, egress: [{ ports: [{ port: 53 }] }]'

  - id: kubernetes-mesh-mtls-disabled
    title: Istio accepts traffic without mutual TLS
    resource_type: kubernetes.peer_authentication
    severity: MEDIUM
    cwe: CWE-319
    remediation: Set the mode to `STRICT`. Without mutual TLS, authorization policies cannot tell who is calling.
    detect: { op: is, path: event/spec/mtls/mode, value: DISABLE }
    examples:
      kubernetes:
        template: |
          apiVersion: security.istio.io/v1
          kind: PeerAuthentication
          metadata: { name: default }
          spec: { mtls: { mode: <?> } }
        fail: DISABLE
        pass: STRICT
