name: karakeep
description: Search, save and organise bookmarks in Karakeep
category: knowledge
keywords: [hoarder, read later, links, self-hosted]
upstream:
  repo: https://github.com/karakeep-app/karakeep
  package: "@karakeep/mcp"
  package_version: "0.33.1"
  license: AGPL-3.0-only
runner: node
build:
  entrypoint: [node, node_modules/@karakeep/mcp/dist/index.js]
env:
  - {name: KARAKEEP_API_ADDR, required: true, description: "Your server's address, such as http://localhost:3000"}
  - {name: KARAKEEP_API_KEY, required: true, secret: true, description: Your API key}
  - {name: KARAKEEP_CUSTOM_HEADERS, secret: true, description: "Further HTTP headers as a JSON object, such as those for an access proxy"}
tools:
  - get-asset
  - search-bookmarks
  - get-bookmark
  - get-bookmark-lists
  - create-bookmark
  - update-bookmark
  - get-bookmark-content
  - delete-bookmark
  - list-highlights
  - get-bookmark-highlights
  - get-highlight
  - create-highlight
  - update-highlight
  - delete-highlight
  - get-lists
  - get-list
  - update-list
  - delete-list
  - add-bookmark-to-list
  - remove-bookmark-from-list
  - get-list-bookmarks
  - create-list
  - attach-tag-to-bookmark
  - detach-tag-from-bookmark
  - get-tags
  - get-tag
  - update-tag
  - delete-tag
  - get-tag-bookmarks
smoke:
  env:
    KARAKEEP_API_ADDR: https://placeholder.invalid
    KARAKEEP_API_KEY: placeholder
  reaches:
    - {tool: get-lists, host: placeholder.invalid}
publish_image: true
