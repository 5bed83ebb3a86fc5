name: notion
description: Search, read and edit Notion pages and databases
category: productivity
keywords: [notes, wiki]
upstream:
  repo: https://github.com/makenotion/notion-mcp-server
  package: "@notionhq/notion-mcp-server"
  package_version: "2.5.2"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@notionhq/notion-mcp-server/bin/cli.mjs]
env:
  - name: NOTION_TOKEN
    required: true
    secret: true
    description: An internal integration's token
network: [api.notion.com]
tools:
  - API-get-user
  - API-get-users
  - API-get-self
  - API-post-search
  - API-get-block-children
  - API-patch-block-children
  - API-retrieve-a-block
  - API-update-a-block
  - API-delete-a-block
  - API-retrieve-a-page
  - API-patch-page
  - API-post-page
  - API-retrieve-a-page-property
  - API-retrieve-a-comment
  - API-create-a-comment
  - API-query-data-source
  - API-retrieve-a-data-source
  - API-update-a-data-source
  - API-create-a-data-source
  - API-list-data-source-templates
  - API-retrieve-a-database
  - API-move-page
  - API-retrieve-page-markdown
  - API-update-page-markdown
smoke:
  env:
    NOTION_TOKEN: placeholder
  reaches:
    - {tool: API-post-search, host: api.notion.com}
publish_image: true
