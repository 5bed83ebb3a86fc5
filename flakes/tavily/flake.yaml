name: tavily
description: Search, extract and crawl the web with Tavily
category: search
keywords: [internet, engine]
upstream:
  repo: https://github.com/tavily-ai/tavily-mcp
  package: tavily-mcp
  package_version: "0.2.22"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/tavily-mcp/build/index.js]
env:
  - name: TAVILY_API_KEY
    required: true
    secret: true
    description: Your Tavily key
  - name: DEFAULT_PARAMETERS
    description: 'Defaults for searches, as JSON such as {"max_results": 10}'
network: [api.tavily.com]
tools:
  - tavily_search
  - tavily_extract
  - tavily_crawl
  - tavily_map
  - tavily_research
smoke:
  env:
    TAVILY_API_KEY: placeholder
  reaches:
    - {tool: tavily_search, host: api.tavily.com}
publish_image: true
