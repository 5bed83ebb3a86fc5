name: ydb
description: Run and explain SQL queries on a YDB database, and browse its tables
category: database
keywords: [yql, yandex, distributed sql, schema]
upstream:
  repo: https://github.com/ydb-platform/ydb-mcp
  package: ydb-mcp
  package_version: 0.3.0
  license: Apache-2.0
runner: python
build:
  entrypoint: [ydb-mcp]
env:
  - {name: YDB_ENDPOINT, required: true, description: "The server, such as grpc://localhost:2136"}
  - {name: YDB_DATABASE, description: The database's path. The default is /local}
  - {name: YDB_ALLOW_WRITE, description: "With true, queries may write"}
  - {name: YDB_AUTH_MODE, description: "The way to log in: anonymous (the default), login-password or access-token"}
  - {name: YDB_LOGIN, description: "The user, for login-password"}
  - {name: YDB_PASSWORD, secret: true, description: Its password}
  - {name: YDB_ACCESS_TOKEN, secret: true, description: "The token, for access-token"}
  - {name: YDB_ROOT_CERTIFICATES, file: read, description: "A PEM file with the certificates to trust, such as ~/ydb/ca.pem"}
tools:
  - ydb_query
  - ydb_query_with_params
  - ydb_explain_query
  - ydb_explain_query_with_params
  - ydb_status
  - ydb_list_directory
  - ydb_describe_path
smoke:
  env: {YDB_ENDPOINT: "grpc://placeholder.invalid:2136"}
  reaches:
    - {tool: ydb_query, args: {sql: SELECT 1}, host: "placeholder.invalid:2136"}
publish_image: true
