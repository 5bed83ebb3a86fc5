name: cratedb
description: Query a CrateDB cluster, check its health and read CrateDB's documentation
category: database
keywords: [sql, time series, analytics]
upstream:
  repo: https://github.com/crate/cratedb-mcp
  package: cratedb-mcp
  package_version: "0.1.2"
  license: Apache-2.0
runner: python
build:
  entrypoint: [cratedb-mcp]
args: [serve]
workdir: /tmp # It caches documentation in the current folder.
env:
  - {name: CRATEDB_CLUSTER_URL, required: true, secret: true, description: "The HTTP address, such as http://localhost:4200 or https://USER:PASSWORD@example.cratedb.net:4200"}
  - {name: CRATEDB_MCP_PERMIT_ALL_STATEMENTS, description: "With true, allows statements other than SELECT"}
  - {name: CRATEDB_MCP_HTTP_TIMEOUT, description: How many seconds a request may take}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - query_sql
  - get_table_columns
  - get_table_metadata
  - get_cratedb_documentation_index
  - fetch_cratedb_docs
  - get_cluster_health
smoke:
  env: {CRATEDB_CLUSTER_URL: "https://placeholder.invalid"}
  calls:
    - tool: get_cratedb_documentation_index
      expect:
        - target: result.content
          matcher: {contains: cratedb.com/docs}
  reaches:
    - {tool: query_sql, args: {query: SELECT 1}, host: placeholder.invalid}
publish_image: true
