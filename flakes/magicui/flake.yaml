name: magicui
description: Browse and search the components of Magic UI
category: design
keywords: [react, tailwind, animation, frontend]
upstream:
  repo: https://github.com/magicuidesign/mcp
  package: "@magicuidesign/mcp"
  package_version: "2.0.0"
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@magicuidesign/mcp/dist/server.js]
network: [magicui.design]
tools:
  - listRegistryItems
  - getRegistryItem
  - searchRegistryItems
smoke:
  reaches:
    - {tool: listRegistryItems, host: magicui.design}
publish_image: true
