name: heroui
description: Read the documentation, source code and theme variables of HeroUI v3's React components
category: docs
keywords: [nextui, tailwind, ui library, frontend]
upstream:
  repo: https://github.com/heroui-inc/heroui-mcp
  package: "@heroui/react-mcp"
  package_version: 1.1.2
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@heroui/react-mcp/dist/stdio.js]
network: [mcp-api.heroui.com]
tools:
  - list_components
  - get_component_docs
  - get_component_source_code
  - get_component_source_styles
  - get_theme_variables
  - get_docs
smoke:
  reaches:
    - {tool: list_components, host: mcp-api.heroui.com}
publish_image: true
