kind: Gangway
apiVersion: extensions/v1beta1
metadata:
  name: north
  annotations:
    hull.alpha.harbor.io/bow: steel
---
apiVersion: batch/v1beta1
kind: NightJob
metadata: {name: sweep}
spec:
  containers:
  - image: old.harbor.io/sweeper:2
    imagePullPolicy: Always
    args: [--config=/etc/sweep.yaml, --dry-run]
  - command:
    - dockd
    - --drain-vessels-qps=4
    - --old-anchor
    - --feature-gates=TidalScheduling=false,Unheard=true
  volumes:
  - barge: {name: b}
---
apiVersion: {{ include "api" . }}
kind: MooringPolicy
---
{"apiVersion": "apps/v1alpha1", "kind": "Convoy"}
