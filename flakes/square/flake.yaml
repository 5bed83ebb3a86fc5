name: square
description: Work with payments, orders, customers, the catalog and the rest of Square's API
category: commerce
keywords: [point of sale, pos, invoices, inventory, refunds, bookings]
upstream:
  package: square-mcp-server
  package_version: 0.1.2
  license: Apache-2.0
runner: node
build:
  # The server's own names, such as ACCESS_TOKEN, may mean something else in the user's shell.
  entrypoint:
    - sh
    - -c
    - |
      export ACCESS_TOKEN="$SQUARE_ACCESS_TOKEN" SANDBOX="$SQUARE_SANDBOX" DISALLOW_WRITES="$SQUARE_DISALLOW_WRITES"
      exec "$0" "$@"
    - node
    - node_modules/square-mcp-server/dist/index.js
args: [start]
env:
  - {name: SQUARE_ACCESS_TOKEN, required: true, secret: true, description: Your access token}
  - {name: SQUARE_SANDBOX, description: "With true, uses Square's sandbox instead of your real account"}
  - {name: SQUARE_DISALLOW_WRITES, description: "With true, refuses the requests that change something"}
  - {name: SQUARE_VERSION, description: "The API's version, such as 2025-04-16"}
mounts:
  - {name: files, target: /files, optional: true, description: The folder with images to upload to the catalog}
network: [connect.squareup.com, connect.squareupsandbox.com]
tools:
  - make_api_request
  - get_type_info
  - get_service_info
smoke:
  env: {SQUARE_ACCESS_TOKEN: placeholder}
  calls:
    - tool: get_service_info
      args: {service: payments}
      expect:
        - target: result.content[0].text
          matcher: {contains: '"create"'}
  reaches:
    - {tool: make_api_request, args: {service: locations, method: list}, host: connect.squareup.com}
publish_image: true
