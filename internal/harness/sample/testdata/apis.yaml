deprecated-versions:
  - version: extensions/v1beta1
    kind: Gangway
    deprecated-in: v1.1.0
    removed-in: v1.2.0
    replacement-api: ports.harbor.io/v1
    component: k8s
  - version: batch/v1beta1
    kind: NightJob
    deprecated-in: ""
    removed-in: v1.2.0
    replacement-api: batch/v1
    component: k8s
  - version: apps/v1alpha1
    kind: Convoy
    removed-in: v1.0.0
    replacement-api: apps/v1
    component: k8s
  - version: mesh.example.io/v1alpha1
    kind: Gangway
    removed-in: v1.2.0
    component: mesh
