name: greptimedb
description: Query metrics, logs and traces in GreptimeDB, and manage its pipelines and dashboards
category: database
keywords: [time series, sql, promql]
upstream:
  repo: https://github.com/GreptimeTeam/greptimedb-mcp-server
  package: greptimedb-mcp-server
  package_version: "0.6.1"
  license: MIT
runner: python
build:
  entrypoint: [greptimedb-mcp-server]
env:
  - {name: GREPTIMEDB_HOST, required: true, description: "The server, such as localhost"}
  - {name: GREPTIMEDB_PORT, description: "Its MySQL port, such as 4002. Give it with localhost"}
  - {name: GREPTIMEDB_HTTP_PORT, description: "Its HTTP port, such as 4000, for pipelines and dashboards. Give it with localhost"}
  - {name: GREPTIMEDB_HTTP_PROTOCOL, description: "With https, uses TLS on that port"}
  - {name: GREPTIMEDB_USER, description: A user}
  - {name: GREPTIMEDB_PASSWORD, secret: true, description: Its password}
  - {name: GREPTIMEDB_DATABASE, description: The database. The default is public}
  - {name: GREPTIMEDB_ALLOW_WRITE, description: "With true, tools may change data, pipelines and dashboards"}
  - {name: GREPTIMEDB_MASK_ENABLED, description: "With false, shows the values of columns that look sensitive"}
tools:
  - execute_sql
  - describe_table
  - search_table_semantics
  - query_semantic_graph
  - health_check
  - execute_tql
  - query_range
  - explain_query
  - list_pipelines
  - create_pipeline
  - dryrun_pipeline
  - delete_pipeline
  - list_dashboards
  - create_dashboard
  - delete_dashboard
smoke:
  env: {GREPTIMEDB_HOST: placeholder.invalid}
  reaches:
    - {tool: execute_sql, args: {query: SELECT 1}, host: "placeholder.invalid:4002"}
publish_image: true
