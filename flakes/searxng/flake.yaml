name: searxng
description: Search the web through your SearXNG instance, and read pages
category: search
keywords: [internet, engine, metasearch]
upstream:
  repo: https://github.com/ihor-sokoliuk/mcp-searxng
  package: mcp-searxng
  package_version: "2.4.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/mcp-searxng/dist/cli.js]
env:
  - name: SEARXNG_URL
    required: true
    description: The instance's URL, such as http://localhost:8080
  - name: AUTH_USERNAME
    description: For basic authentication
  - name: AUTH_PASSWORD
    secret: true
    description: Its password
tools:
  - searxng_web_search
  - searxng_search_suggestions
  - searxng_instance_info
  - web_url_read
smoke:
  env:
    SEARXNG_URL: https://placeholder.invalid
  reaches:
    - {tool: searxng_web_search, host: placeholder.invalid}
publish_image: true
