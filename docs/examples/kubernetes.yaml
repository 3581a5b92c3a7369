# Adds Breakwater to an app whose image stays as it is. Replace the two images and the key.
apiVersion: v1
kind: ConfigMap
metadata:
  name: breakwater
data:
  breakwater.properties: |
    # Change this to enforce once the figures look right. It applies without a restart.
    mode=observe

    # Prometheus scrapes the pod's address, not its loopback.
    admin.bind=0.0.0.0
    admin.port=9464

    provider.deepseek.api-key-file=/etc/breakwater-keys/deepseek
    route.chat.match=openai/gpt-4o
    route.chat.targets=openai/gpt-4o, deepseek/deepseek-chat
---
apiVersion: v1
kind: Secret
metadata:
  name: breakwater-keys
stringData:
  deepseek: replace-me
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      initContainers:
        - name: breakwater
          image: breakwater:0.1.0
          volumeMounts:
            - { name: agent, mountPath: /agent }
      containers:
        - name: shop
          image: shop:1.0
          # Point no probe at the admin port: a provider's outage would restart every pod.
          ports:
            - { name: breakwater, containerPort: 9464 }
          env:
            - name: JAVA_TOOL_OPTIONS
              value: -javaagent:/agent/breakwater.jar=/etc/breakwater/breakwater.properties
          # Whole directories: a subPath mount never sees a change.
          volumeMounts:
            - { name: agent, mountPath: /agent, readOnly: true }
            - { name: settings, mountPath: /etc/breakwater, readOnly: true }
            - { name: keys, mountPath: /etc/breakwater-keys, readOnly: true }
      volumes:
        - name: agent
          emptyDir: {}
        - name: settings
          configMap:
            name: breakwater
        - name: keys
          secret:
            secretName: breakwater-keys
