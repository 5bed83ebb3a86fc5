name: dataforseo
description: Get search results, keyword volumes and backlinks from the DataForSEO API, and read its documentation
category: marketing
keywords: [seo, serp, rankings, google, competitors]
upstream:
  repo: https://github.com/dataforseo/mcp-server-typescript
  package: dataforseo-mcp-server
  package_version: 3.1.1
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/dataforseo-mcp-server/dist/index.js]
env:
  - {name: DATAFORSEO_LOGIN, required: true, description: "Your API login, such as me@example.com"}
  - {name: DATAFORSEO_PASSWORD, required: true, secret: true, description: Your API password}
  - {name: FIELD_CONFIG_JSON, description: "The fields to keep in each endpoint's results, as JSON"}
network: ["*.dataforseo.com"]
tools:
  - docs_index
  - docs_list_sections
  - docs_search
  - api_request
smoke:
  env: {DATAFORSEO_LOGIN: placeholder, DATAFORSEO_PASSWORD: placeholder}
  reaches:
    - {tool: api_request, args: {method: GET, path: /v3/appendix/user_data}, host: api.dataforseo.com}
publish_image: true
