name: hydrolix
description: Explore and query a Hydrolix cluster with SQL that only reads
category: database
keywords: [logs, analytics, data lake]
upstream:
  repo: https://github.com/hydrolix/mcp-hydrolix
  package: mcp-hydrolix
  package_version: "0.3.7"
  license: Apache-2.0
runner: python
build:
  entrypoint: [mcp-hydrolix]
env:
  - {name: HYDROLIX_URL, required: true, description: "The cluster, such as https://mycluster.hydrolix.live"}
  - {name: HYDROLIX_TOKEN, secret: true, description: "A service account's token. Give this, or a user and a password"}
  - {name: HYDROLIX_USER, description: A user}
  - {name: HYDROLIX_PASSWORD, secret: true, description: Its password}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
credentials:
  one_of:
    - [HYDROLIX_TOKEN]
    - [HYDROLIX_USER, HYDROLIX_PASSWORD]
tools:
  - list_databases
  - get_table_info
  - list_tables
  - run_select_query
smoke:
  env: {HYDROLIX_URL: "https://placeholder.invalid", HYDROLIX_USER: placeholder, HYDROLIX_PASSWORD: placeholder}
  reaches:
    - {tool: list_databases, host: placeholder.invalid}
publish_image: true
