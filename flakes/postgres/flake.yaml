name: postgres
description: Run read-only SQL queries on a PostgreSQL database
category: database
keywords: [psql, pg, tables]
upstream:
  package: "@modelcontextprotocol/server-postgres"
  package_version: 0.6.2
  license: MIT
  archived: true
  replaced_by: dbhub
runner: node
build:
  entrypoint: [node, node_modules/@modelcontextprotocol/server-postgres/dist/index.js]
args: ['${DATABASE_URL}']
env:
  - name: DATABASE_URL
    required: true
    secret: true
    description: "postgresql://USER:PASSWORD@HOST/DATABASE. For a database on this machine, HOST is localhost (under plain Compose, host.docker.internal)"
permissions: {host_access: true}
waivers:
  - {check: secret-argument, reason: The server takes its URL only as an argument}
  - {check: weakened-hardening, reason: The database often runs on the host}
tools:
  - query
smoke:
  services: [postgres]
  env:
    DATABASE_URL: postgresql://placeholder:placeholder@postgres:5432/placeholder
  calls:
    - tool: query
      args: {sql: "SELECT current_database() || ' ' || 6 * 7 AS answer"}
      expect:
        - target: result.content[0].text
          matcher: {contains: placeholder 42}
publish_image: true
