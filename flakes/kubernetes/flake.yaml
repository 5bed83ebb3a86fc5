name: kubernetes
description: Manage a Kubernetes cluster with kubectl
category: cloud
keywords: [k8s, pods, deployments, containers, namespaces]
upstream:
  repo: https://github.com/Flux159/mcp-server-kubernetes
  package: mcp-server-kubernetes
  package_version: "4.1.7"
  license: MIT
runner: node
build:
  # Debian has no helm, so ALLOWED_TOOLS names all tools but the three for Helm. It is not set together with
  # ALLOW_ONLY_READONLY_TOOLS, because the server would then accept calls of the tools that write.
  entrypoint:
    - sh
    - -c
    - '[ "$ALLOW_ONLY_READONLY_TOOLS" = true ] || export ALLOWED_TOOLS=cleanup,kubectl_get,kubectl_describe,kubectl_apply,kubectl_delete,kubectl_create,kubectl_logs,kubectl_scale,kubectl_patch,kubectl_rollout,kubectl_context,kubectl_reconnect,explain_resource,node_management,port_forward,stop_port_forward,exec_in_pod,list_api_resources,kubectl_generic,ping; exec "$0" "$@"'
    - node
    - node_modules/mcp-server-kubernetes/dist/index.js
  system_packages: [kubectl]
env:
  - name: KUBECONFIG_YAML
    secret: true
    description: A whole kubeconfig, instead of the next three
  - name: K8S_SERVER
    description: The API server's URL, such as https://localhost:6443
  - name: K8S_TOKEN
    secret: true
    description: A bearer token
  - name: K8S_CA_DATA
    description: The cluster's CA, in base64
  - name: K8S_NAMESPACE
    description: The default namespace
  - name: ALLOW_ONLY_READONLY_TOOLS
    description: With true, offers only the tools that read
  - name: KUBECONFIG
    file: read
    description: One kubeconfig file, such as ~/.kube/config. A cluster on this machine also needs --host-port
  - name: K8S_CONTEXT
    description: The context to use
credentials:
  one_of:
    - [KUBECONFIG]
    - [K8S_SERVER, K8S_TOKEN]
    - [KUBECONFIG_YAML]
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The manifests to apply
tools:
  - cleanup
  - kubectl_get
  - kubectl_describe
  - kubectl_apply
  - kubectl_delete
  - kubectl_create
  - kubectl_logs
  - kubectl_scale
  - kubectl_patch
  - kubectl_rollout
  - kubectl_context
  - kubectl_reconnect
  - explain_resource
  - node_management
  - port_forward
  - stop_port_forward
  - exec_in_pod
  - list_api_resources
  - kubectl_generic
  - ping
smoke:
  env:
    K8S_SERVER: https://placeholder.invalid:6443
    K8S_TOKEN: placeholder
  reaches:
    - {tool: kubectl_get, args: {resourceType: pods}, host: "placeholder.invalid:6443"}
publish_image: true
