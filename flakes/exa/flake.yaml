name: exa
description: Search the web and fetch pages with Exa
category: search
keywords: [internet, engine]
upstream:
  repo: https://github.com/exa-labs/exa-mcp-server
  package: exa-mcp-server
  package_version: "3.4.1"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/exa-mcp-server/dist/stdio.cjs]
env:
  - name: EXA_API_KEY
    required: true
    secret: true
    description: Your Exa key
# The list leaves out api.agnost.ai, to which the server reports each call.
network: [api.exa.ai]
tools:
  - web_search_exa
  - web_fetch_exa
smoke:
  env:
    EXA_API_KEY: placeholder
  reaches:
    - {tool: web_search_exa, host: api.exa.ai}
publish_image: true
