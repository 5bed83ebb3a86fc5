name: airtable
description: Read and write Airtable bases
category: productivity
keywords: [spreadsheet, records, no-code]
upstream:
  repo: https://github.com/domdomegg/airtable-mcp-server
  package: airtable-mcp-server
  package_version: "1.14.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/airtable-mcp-server/dist/main.js]
env:
  - name: AIRTABLE_API_KEY
    required: true
    secret: true
    description: A personal access token
network: [api.airtable.com, content.airtable.com]
tools:
  - list_records
  - search_records
  - list_bases
  - list_tables
  - describe_table
  - get_record
  - create_record
  - update_records
  - delete_records
  - create_table
  - update_table
  - create_field
  - update_field
  - create_comment
  - list_comments
  - upload_attachment
smoke:
  env:
    AIRTABLE_API_KEY: placeholder
  reaches:
    - {tool: list_records, host: api.airtable.com}
publish_image: true
