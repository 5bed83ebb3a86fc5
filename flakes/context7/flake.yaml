name: context7
description: Look up current documentation and examples for libraries
category: docs
keywords: [api reference, frameworks, packages]
upstream:
  repo: https://github.com/upstash/context7
  package: "@upstash/context7-mcp"
  package_version: "4.7.1"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@upstash/context7-mcp/dist/index.js]
env:
  - name: CONTEXT7_API_KEY
    secret: true
    description: A key, for higher rate limits
network: [context7.com]
tools:
  - resolve-library-id
  - query-docs
smoke:
  reaches:
    - {tool: query-docs, host: context7.com}
publish_image: true
