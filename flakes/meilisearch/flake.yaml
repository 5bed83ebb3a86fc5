name: meilisearch
description: Search a Meilisearch instance, and manage its indexes, documents, settings and keys
category: search
keywords: [full text, index, engine]
upstream:
  package: meilisearch-mcp
  package_version: "0.7.0"
  license: MIT
runner: python
build:
  entrypoint: [meilisearch-mcp]
env:
  - {name: MEILI_HTTP_ADDR, required: true, description: "The instance, such as http://localhost:7700"}
  - {name: MEILI_MASTER_KEY, secret: true, description: "Its master key or an API key, if it has one"}
tools:
  - get-connection-settings
  - update-connection-settings
  - health-check
  - get-version
  - get-stats
  - create-index
  - list-indexes
  - delete-index
  - get-documents
  - add-documents
  - get-settings
  - update-settings
  - search
  - get-task
  - get-tasks
  - cancel-tasks
  - get-keys
  - create-key
  - delete-key
  - get-health-status
  - get-index-metrics
  - get-system-info
  - create-chat-completion
  - get-chat-workspaces
  - get-chat-workspace-settings
  - update-chat-workspace-settings
smoke:
  env: {MEILI_HTTP_ADDR: "https://placeholder.invalid"}
  reaches:
    - {tool: list-indexes, host: placeholder.invalid}
publish_image: true
