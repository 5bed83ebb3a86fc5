name: mantine
description: Search the documentation and props of Mantine's components and hooks
category: docs
keywords: [react, ui library, frontend]
upstream:
  repo: https://github.com/mantinedev/mantine
  package: "@mantine/mcp-server"
  package_version: 9.6.2
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@mantine/mcp-server/bin/mcp-server.cjs]
env:
  - {name: MANTINE_MCP_TIMEOUT_MS, description: "How long a request may take, in milliseconds. The default is 10000"}
network: [mantine.dev]
tools:
  - list_items
  - get_item_doc
  - get_item_props
  - search_docs
smoke:
  reaches:
    - {tool: search_docs, args: {query: button}, host: mantine.dev}
publish_image: true
