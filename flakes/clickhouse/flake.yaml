name: clickhouse
description: Query a ClickHouse database
category: database
keywords: [sql, analytics, olap]
upstream:
  package: mcp-clickhouse
  package_version: "0.7.0"
  license: Apache-2.0
runner: python
build:
  entrypoint: [mcp-clickhouse]
env:
  - name: CLICKHOUSE_HOST
    required: true
    description: The server, such as localhost
  - name: CLICKHOUSE_USER
    required: true
    description: A user
  - name: CLICKHOUSE_PASSWORD
    required: true
    secret: true
    description: Its password
  - name: CLICKHOUSE_PORT
    description: The HTTP port, such as 8123. Give it with localhost
  - name: CLICKHOUSE_SECURE
    description: With false, connects without TLS
  - name: CLICKHOUSE_DATABASE
    description: The default database
  - name: CLICKHOUSE_ALLOW_WRITE_ACCESS
    description: With true, queries may write
  - name: CLICKHOUSE_CA_CERT
    file: read
    description: The file of the authority that signed the server's certificate
  - name: CLICKHOUSE_CLIENT_CERT
    file: read
    description: The file of your client certificate
  - name: CLICKHOUSE_CLIENT_CERT_KEY
    secret: true
    file: read
    description: The file of that certificate's key
tools:
  - list_databases
  - list_tables
  - run_query
smoke:
  env:
    CLICKHOUSE_HOST: placeholder.invalid
    CLICKHOUSE_USER: placeholder
    CLICKHOUSE_PASSWORD: placeholder
  reaches:
    - {tool: list_databases, host: "placeholder.invalid:8443"}
publish_image: true
