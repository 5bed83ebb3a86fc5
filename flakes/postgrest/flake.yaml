name: postgrest
description: Query and change a PostgreSQL database through its PostgREST API
category: database
keywords: [supabase, rest, sql, postgres]
upstream:
  repo: https://github.com/supabase/mcp
  package: "@supabase/mcp-server-postgrest"
  package_version: 0.2.0
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@supabase/mcp-server-postgrest/dist/stdio.js]
args: [--apiUrl, '${PGRST_API_URL}', --schema, '${POSTGREST_SCHEMA}', '--apiKey=${POSTGREST_API_KEY}']
env:
  - {name: PGRST_API_URL, required: true, description: "The API's address, such as http://localhost:3000 or https://PROJECT.supabase.co/rest/v1"}
  - {name: POSTGREST_SCHEMA, default: public, description: The database schema}
  - {name: POSTGREST_API_KEY, secret: true, description: "The key or JWT, if the API wants one"}
waivers:
  - {check: secret-argument, reason: The server takes its key only as an argument}
tools:
  - postgrestRequest
  - sqlToRest
smoke:
  env: {PGRST_API_URL: "https://placeholder.invalid"}
  calls:
    - tool: sqlToRest
      args: {sql: "select title from books where id = 1"}
      expect:
        - target: result.content[0].text
          matcher: {contains: "id=eq.1"}
  reaches:
    - {tool: postgrestRequest, args: {method: GET, path: /books}, host: placeholder.invalid}
publish_image: true
