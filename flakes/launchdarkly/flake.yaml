name: launchdarkly
description: Manage LaunchDarkly feature flags and AI configs
category: devtools
keywords: [toggles, experiments, rollout]
upstream:
  repo: https://github.com/launchdarkly/mcp-server
  package: "@launchdarkly/mcp-server"
  package_version: "0.6.2"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@launchdarkly/mcp-server/bin/mcp-server.js]
args: [start]
env:
  - name: LAUNCHDARKLY_API_KEY
    required: true
    secret: true
    description: An API access token
network: [app.launchdarkly.com]
tools:
  - get-audit-log-entries
  - get-code-references
  - get-flag-status-across-environments
  - list-feature-flags
  - create-feature-flag
  - get-feature-flag
  - update-feature-flag
  - delete-feature-flag
  - get-environments
  - get-ai-config-targeting
  - update-ai-config-targeting
  - list-ai-configs
  - create-ai-config
  - delete-ai-config
  - get-ai-config
  - update-ai-config
  - create-ai-config-variation
  - delete-ai-config-variation
  - get-ai-config-variation
  - update-ai-config-variation
smoke:
  env:
    LAUNCHDARKLY_API_KEY: placeholder
  reaches:
    - {tool: list-feature-flags, host: app.launchdarkly.com}
publish_image: true
