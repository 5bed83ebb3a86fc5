name: sql-server
description: Query a Microsoft SQL Server database and inspect its schema
category: database
keywords: [mssql, t-sql, azure sql, tables]
upstream:
  repo: https://github.com/mihai-dulgheru/mssql-mcp-node
  package: mssql-mcp-node
  package_version: 3.0.4
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/mssql-mcp-node/src/index.js]
env:
  - {name: MSSQL_SERVER, required: true, description: "The host, such as localhost"}
  - {name: MSSQL_PORT, description: "The port, such as 1433. Give it with localhost"}
  - {name: MSSQL_DATABASE, required: true, description: The database}
  - {name: MSSQL_USER, required: true, description: A login name}
  - {name: MSSQL_PASSWORD, required: true, secret: true, description: Its password}
  - {name: MSSQL_ENCRYPT, description: "With true, encrypts the connection"}
  - {name: MSSQL_TRUST_SERVER_CERTIFICATE, description: "With false, checks the server's certificate"}
  - {name: MSSQL_ENABLE_WRITES, description: "With true, execute_write_query may run"}
tools:
  - execute_read_query
  - execute_write_query
  - list_databases
  - describe_database
  - list_tables
  - list_views
  - list_indexes
  - list_foreign_keys
  - list_stored_procedures
  - describe_table
  - describe_procedure
smoke:
  env: {MSSQL_SERVER: placeholder.invalid, MSSQL_DATABASE: placeholder, MSSQL_USER: placeholder, MSSQL_PASSWORD: placeholder}
  reaches:
    - {tool: list_tables, host: "placeholder.invalid:1433"}
publish_image: true
