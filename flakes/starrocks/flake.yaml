name: starrocks
description: Query and change a StarRocks database, analyse query profiles, and draw charts of results
category: database
keywords: [sql, olap, data warehouse, analytics]
upstream:
  repo: https://github.com/starrocks/mcp-server-starrocks
  package: mcp-server-starrocks
  package_version: 0.4.0
  license: Apache-2.0
runner: python
build:
  entrypoint: [mcp-server-starrocks]
env:
  - {name: STARROCKS_HOST, required: true, description: "The frontend's host, such as localhost"}
  - {name: STARROCKS_PORT, default: "9030", description: Its MySQL port}
  - {name: STARROCKS_USER, description: A user. The default is root}
  - {name: STARROCKS_PASSWORD, secret: true, description: Its password}
  - {name: STARROCKS_DB, description: The default database}
  - {name: STARROCKS_MYSQL_AUTH_PLUGIN, description: "The way to log in, such as mysql_clear_password for LDAP. The default is mysql_native_password"}
  - {name: STARROCKS_OVERVIEW_LIMIT, description: The most characters in an overview. The default is 20000}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - read_query
  - write_query
  - analyze_query
  - collect_query_dump_and_profile
  - query_and_plotly_chart
  - table_overview
  - db_summary
smoke:
  env: {STARROCKS_HOST: placeholder.invalid}
  reaches:
    - {tool: read_query, args: {query: SELECT 1}, host: "placeholder.invalid:9030"}
publish_image: true
