name: ref
description: Search and read technical documentation with Ref
category: docs
keywords: [api reference, libraries]
upstream:
  package: ref-tools-mcp
  package_version: "3.0.3"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/ref-tools-mcp/dist/index.cjs]
env:
  - name: REF_API_KEY
    required: true
    secret: true
    description: Your Ref key
network: [api.ref.tools]
tools:
  - ref_search_documentation
  - ref_read_url
smoke:
  env:
    REF_API_KEY: placeholder
  reaches:
    - {tool: ref_search_documentation, host: api.ref.tools}
publish_image: true
