name: dbhub
description: Query PostgreSQL, MySQL, SQL Server or SQLite through one pair of tools
category: database
keywords: [postgres, mariadb, mssql, sql, tables]
upstream:
  repo: https://github.com/bytebase/dbhub
  package: "@bytebase/dbhub"
  package_version: "2.1.0"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@bytebase/dbhub/dist/index.js]
env:
  - name: DSN
    required: true
    secret: true
    file: write
    description: The database's URL, such as postgres://USER:PASSWORD@localhost:5432/shop or sqlite:///home/me/shop.db
tools:
  - execute_sql
  - search_objects
smoke:
  env:
    DSN: "sqlite:///:memory:"
  reword: {"the sqlite database": your database, " (sqlite)": ""}
  calls:
    - tool: execute_sql
      args: {sql: SELECT 6 * 7 AS answer}
      expect:
        - target: result.content[0].text
          matcher: {contains: "42"}
publish_image: true
