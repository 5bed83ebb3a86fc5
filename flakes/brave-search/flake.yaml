name: brave-search
description: Search the web, news, images and places with Brave
category: search
keywords: [internet, engine]
upstream:
  repo: https://github.com/brave/brave-search-mcp-server
  package: "@brave/brave-search-mcp-server"
  package_version: "2.1.4"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@brave/brave-search-mcp-server/dist/index.js]
env:
  - name: BRAVE_API_KEY
    required: true
    secret: true
    description: Your Brave Search key
  - name: BRAVE_MCP_ENABLED_TOOLS
    description: The tools to offer, such as brave_web_search
network: [api.search.brave.com]
tools:
  - brave_web_search
  - brave_local_search
  - brave_video_search
  - brave_image_search
  - brave_news_search
  - brave_summarizer
  - brave_llm_context
  - brave_place_search
smoke:
  env:
    BRAVE_API_KEY: placeholder
  reaches:
    - {tool: brave_web_search, host: api.search.brave.com}
publish_image: true
