name: remotion
description: Search the documentation of Remotion, which makes videos with React
category: docs
keywords: [animation, render, composition]
upstream:
  repo: https://github.com/remotion-dev/remotion
  package: "@remotion/mcp"
  package_version: 4.0.527
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@remotion/mcp/dist/esm/index.mjs]
network: [mcp.remotion.dev]
tools:
  - remotion-documentation
smoke:
  reaches:
    - {tool: remotion-documentation, host: mcp.remotion.dev}
publish_image: true
