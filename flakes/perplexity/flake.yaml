name: perplexity
description: Search and research the web with Perplexity
category: search
keywords: [internet, answers]
upstream:
  repo: https://github.com/perplexityai/modelcontextprotocol
  package: "@perplexity-ai/mcp-server"
  package_version: "1.2.1"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@perplexity-ai/mcp-server/dist/index.js]
env:
  - name: PERPLEXITY_API_KEY
    required: true
    secret: true
    description: Your Perplexity key
  - name: PERPLEXITY_TIMEOUT_MS
    description: How long an answer may take, in milliseconds, such as 600000
network: [api.perplexity.ai]
tools:
  - perplexity_ask
  - perplexity_research
  - perplexity_reason
  - perplexity_search
smoke:
  env:
    PERPLEXITY_API_KEY: placeholder
  reaches:
    - {tool: perplexity_research, host: api.perplexity.ai}
publish_image: true
