name: rollbar
description: Read errors, deployments and session replays in Rollbar, and update items
category: observability
keywords: [exceptions, crashes, error tracking, stack traces]
upstream:
  repo: https://github.com/rollbar/rollbar-mcp-server
  package: "@rollbar/mcp-server"
  package_version: 0.6.0
  license: MIT
runner: node
build:
  # The server saves replays in the temporary folder.
  entrypoint: [sh, -c, 'TMPDIR="$0" exec node /app/node_modules/@rollbar/mcp-server/build/index.js']
args: [/replays]
env:
  - {name: ROLLBAR_ACCESS_TOKEN, secret: true, description: The access token of one project}
  - {name: ROLLBAR_ACCOUNT_ACCESS_TOKEN, secret: true, description: "An account's token, for all of its projects"}
  - {name: ROLLBAR_CONFIG_FILE, file: read, description: "A JSON file with tokens for several projects, such as ~/.rollbar-mcp.json"}
credentials:
  one_of: [[ROLLBAR_ACCESS_TOKEN], [ROLLBAR_ACCOUNT_ACCESS_TOKEN], [ROLLBAR_CONFIG_FILE]]
mounts:
  - {name: replays, target: /replays, writable: true, optional: true, description: Where session replays are saved}
network: [api.rollbar.com]
tools:
  - get-item-details
  - get-deployments
  - get-version
  - get-top-items
  - list-items
  - update-item
  - get-replay
  - list-projects
  - list-occurrences
smoke:
  env: {ROLLBAR_ACCESS_TOKEN: placeholder}
  reaches:
    - {tool: list-items, host: api.rollbar.com}
publish_image: true
