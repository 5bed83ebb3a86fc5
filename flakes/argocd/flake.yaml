name: argocd
description: Read and sync Argo CD applications
category: ci
keywords: [gitops, kubernetes, k8s, deployment]
upstream:
  repo: https://github.com/argoproj-labs/mcp-for-argocd
  package: argocd-mcp
  package_version: "0.9.0"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/argocd-mcp/dist/index.js]
args: [stdio]
env:
  - name: ARGOCD_BASE_URL
    required: true
    description: The server's URL, such as http://localhost:8080
  - name: ARGOCD_API_TOKEN
    required: true
    secret: true
    description: Its token
  - name: MCP_READ_ONLY
    description: With true, offers only the tools that read
tools:
  - list_applications
  - list_clusters
  - get_application
  - get_appproject
  - get_application_resource_tree
  - get_application_managed_resources
  - get_application_workload_logs
  - get_application_events
  - get_resource_events
  - get_resources
  - get_resource_actions
  - create_application
  - update_application
  - delete_application
  - sync_application
  - run_resource_action
smoke:
  env:
    ARGOCD_BASE_URL: https://placeholder.invalid
    ARGOCD_API_TOKEN: placeholder
  reaches:
    - {tool: list_applications, host: placeholder.invalid}
publish_image: true
