name: metabase
description: Run queries and manage questions and dashboards in Metabase
category: data
keywords: [business intelligence, bi, analytics, sql]
upstream:
  repo: https://github.com/CognitionAI/metabase-mcp-server
  package: "@cognitionai/metabase-mcp-server"
  package_version: 2.2.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@cognitionai/metabase-mcp-server/dist/server.js]
args: ['--${METABASE_TOOLS}']
env:
  - {name: METABASE_URL, required: true, description: "Your instance, such as http://localhost:3000"}
  - {name: METABASE_API_KEY, secret: true, description: "An API key. Give this, or a user and password"}
  - {name: METABASE_USERNAME, description: "A user, such as me@example.com"}
  - {name: METABASE_PASSWORD, secret: true, description: That user's password}
  - {name: METABASE_TOOLS, default: essential, description: "Which tools to offer: essential, read, write or all"}
credentials:
  one_of: [[METABASE_API_KEY], [METABASE_USERNAME, METABASE_PASSWORD]]
tools:
  - list_dashboards
  - get_dashboard
  - get_dashboard_cards
  - create_dashboard
  - search_dashboards
  - list_databases
  - get_database
  - execute_query
  - list_cards
  - get_card
  - execute_card
  - get_card_dashboards
  - list_tables
  - get_table
  - get_field_id
  - get_collection_items
  - search_content
  - list_collections
  - get_metabase_playground_link
smoke:
  env: {METABASE_URL: "https://placeholder.invalid", METABASE_API_KEY: placeholder}
  reaches:
    - {tool: list_dashboards, host: placeholder.invalid}
publish_image: true
