name: mui
description: Read MUI's documentation, and generate React code with it
category: docs
keywords: [material ui, components, frontend]
upstream:
  repo: https://github.com/mui/mui-x
  package: "@mui/mcp"
  package_version: "0.1.6"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@mui/mcp/stdio.js]
env:
  - name: MUI_RECIPES_API_KEY
    secret: true
    description: Needed to generate code
network: [mui.com, "*.mui.com"]
tools:
  - generateReactCode
  - fetchDocs
# The server adds the tool useMuiDocs once it has downloaded its catalog, so the gate does not record that one.
smoke:
  env:
    MUI_RECIPES_API_KEY: placeholder
  reaches:
    - {tool: fetchDocs, args: {urls: ["https://mui.com/material-ui/llms.txt"]}, host: mui.com}
    - {tool: generateReactCode, args: {prompt: A button}, host: api.mui.com}
publish_image: true
