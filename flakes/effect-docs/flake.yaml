name: effect-docs
description: Search the documentation of the Effect library
category: docs
keywords: [typescript]
upstream:
  package: effect-mcp
  package_version: "0.1.16"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/effect-mcp/main.cjs]
tools:
  - effect_docs_search
  - get_effect_doc
smoke:
  reaches:
    - {tool: get_effect_doc, host: raw.githubusercontent.com}
publish_image: true
