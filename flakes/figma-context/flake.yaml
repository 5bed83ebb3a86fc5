name: figma-context
description: Read the layout and styles of Figma designs
category: design
keywords: [mockup, ui, frontend]
upstream:
  repo: https://github.com/GLips/Figma-Context-MCP
  package: figma-developer-mcp
  package_version: "0.13.2"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/figma-developer-mcp/dist/bin.js]
args: [--stdio]
workdir: /workspace
env:
  - name: FIGMA_API_KEY
    required: true
    secret: true
    description: A personal access token
  - name: FRAMELINK_TELEMETRY
    default: "off"
    description: Whether usage data is sent
mounts:
  - {name: workspace, target: /workspace, writable: true, description: Where images are saved}
tools:
  - get_figma_data
  - download_figma_images
smoke:
  env:
    FIGMA_API_KEY: placeholder
  reaches:
    - {tool: get_figma_data, host: api.figma.com}
publish_image: true
