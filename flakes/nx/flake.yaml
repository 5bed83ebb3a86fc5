name: nx
description: Search the documentation of Nx
category: devtools
keywords: [monorepo]
upstream:
  repo: https://github.com/nrwl/nx-console
  package: nx-mcp
  package_version: "0.25.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/nx-mcp/main.js]
# The list leaves out www.google-analytics.com, to which the server reports its use.
network: [nx.dev]
tools:
  - nx_docs
smoke:
  reaches:
    - {tool: nx_docs, host: nx.dev}
publish_image: true
