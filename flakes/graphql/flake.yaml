name: graphql
description: Read the schema of a GraphQL API and run queries on it
category: devtools
keywords: [gql, introspection, mutations]
upstream:
  repo: https://github.com/blurrah/mcp-graphql
  package: mcp-graphql
  package_version: 2.0.4
  license: MIT
runner: node
build:
  # The server's own variable names are so common that a shell may have them for other reasons.
  entrypoint:
    - sh
    - -c
    - 'export ENDPOINT="$GRAPHQL_ENDPOINT" HEADERS="$GRAPHQL_HEADERS"; [ -n "$HEADERS" ] || unset HEADERS; [ -z "$GRAPHQL_SCHEMA_FILE" ] || export SCHEMA="$GRAPHQL_SCHEMA_FILE"; exec "$0" "$@"'
    - node
    - node_modules/mcp-graphql/dist/index.js
env:
  - {name: GRAPHQL_ENDPOINT, required: true, description: "The API's address, such as http://localhost:4000/graphql"}
  - {name: GRAPHQL_HEADERS, secret: true, description: 'The headers to send, as JSON such as {"Authorization": "Bearer TOKEN"}'}
  - {name: GRAPHQL_SCHEMA_FILE, file: read, description: A schema file to use instead of introspection}
  - {name: ALLOW_MUTATIONS, description: "With true, allows mutations"}
tools:
  - introspect-schema
  - query-graphql
smoke:
  env: {GRAPHQL_ENDPOINT: "https://placeholder.invalid/graphql", GRAPHQL_SCHEMA_FILE: /smoke/schema.graphql}
  setup: "echo 'type Query { bookTitle: String }' >/smoke/schema.graphql"
  calls:
    - tool: introspect-schema
      expect:
        - target: result.content[0].text
          matcher: {contains: bookTitle}
  reaches:
    - {tool: query-graphql, args: {query: "{ bookTitle }"}, host: placeholder.invalid}
publish_image: true
