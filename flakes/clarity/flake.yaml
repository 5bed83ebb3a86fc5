name: clarity
description: Query Microsoft Clarity's website analytics and list session recordings
category: marketing
keywords: [traffic, visitors, user behaviour]
upstream:
  repo: https://github.com/microsoft/clarity-mcp-server
  package: "@microsoft/clarity-mcp-server"
  package_version: "2.0.1"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@microsoft/clarity-mcp-server/dist/cli.js]
env:
  - {name: CLARITY_API_TOKEN, required: true, secret: true, description: A data export token from your Clarity project's settings}
network: [clarity.microsoft.com]
tools:
  - query-analytics-dashboard
  - list-session-recordings
  - query-documentation-resources
smoke:
  env: {CLARITY_API_TOKEN: placeholder}
  reaches:
    - {tool: query-analytics-dashboard, host: clarity.microsoft.com}
publish_image: true
