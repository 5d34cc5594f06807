conditions:
  - &whole { op: is, path: event/isWhole, value: true }
  - &linux { op: is, path: event/isLinux, value: true }
  - &core-group { op: is, path: event/apiGroups, value: ['', '*'] }
  - &rbac-group { op: is, path: event/apiGroups, value: [rbac.authorization.k8s.io, '*'] }
  - &any-name { op: exists, path: event/resourceNames, not: true }
  - &reads { op: is, path: event/verbs, value: [get, list, watch, '*'] }
  - &writes { op: is, path: event/verbs, value: [create, update, patch, '*'] }
  - &cluster-role { op: is, path: root/kind, value: ClusterRole }
templates:
  - &container |
    apiVersion: apps/v1
    kind: Deployment
    metadata: { name: web }
    spec:
      template:
        spec:
          containers:
            - name: app
              image: example.com/app:1.2.0
              <?>
  - &image |
    apiVersion: v1
    kind: Pod
    metadata: { name: web }
    spec:
      containers:
        - { name: app, image: '<?>' }
  - &pod |
    apiVersion: batch/v1
    kind: CronJob
    metadata: { name: report }
    spec:
      jobTemplate:
        spec:
          template:
            spec:
              containers:
                - name: app
                  image: example.com/app:1.2.0
                  volumeMounts: [{ name: viewed, mountPath: /host, readOnly: true }]
              <?>
  - &cluster-rule |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: { name: operator }
    rules:
      - { <?> }
  - &namespace-rule |
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: { name: operator }
    rules:
      - { <?> }
  - &ingress |
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    <?>
  - &service |
    apiVersion: v1
    kind: Service
    <?>
  - &network-policy |
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: { name: open }
    spec: { <?> }
  - &kubelet |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    <?>
