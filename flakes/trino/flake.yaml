name: trino
description: Run SQL queries on a Trino cluster, and browse its catalogs, schemas and tables
category: database
keywords: [presto, starburst, data lake, analytics]
upstream:
  repo: https://github.com/weijie-tan3/trino-mcp
  package: trino-mcp
  package_version: 0.2.7
  license: MIT
runner: python
build:
  # The server refuses to start without a password, unless it is told that there is none.
  entrypoint:
    - sh
    - -c
    - '[ -n "$TRINO_PASSWORD" ] || export AUTH_METHOD=NONE; exec "$0" "$@"'
    - trino-mcp
workdir: /output
env:
  - {name: TRINO_HOST, required: true, description: "The coordinator's host, such as localhost"}
  - {name: TRINO_PORT, default: "8080", description: Its port}
  - {name: TRINO_HTTP_SCHEME, description: Either http (the default) or https}
  - {name: TRINO_USER, required: true, description: A user}
  - {name: TRINO_PASSWORD, secret: true, description: "Its password. Without one, the server does not log in"}
  - {name: TRINO_CATALOG, description: The default catalog}
  - {name: TRINO_SCHEMA, description: The default schema}
  - {name: TRINO_SESSION_PROPERTIES, description: "Session properties as a JSON object, such as {\"query_max_run_time\": \"5m\"}"}
  - {name: ALLOW_WRITE_QUERIES, description: "With true, execute_query may write"}
  - {name: QUERY_TIMEOUT_MINUTES, description: How long a query may run. The default is 5}
mounts:
  - {name: output, target: /output, writable: true, optional: true, description: The folder in which query results are saved}
tools:
  - list_catalogs
  - list_schemas
  - list_tables
  - describe_table
  - execute_query_read_only
  - execute_query
  - show_create_table
  - get_table_stats
smoke:
  env: {TRINO_HOST: placeholder.invalid, TRINO_USER: placeholder}
  reaches:
    - {tool: list_catalogs, host: "placeholder.invalid:8080"}
publish_image: true
