name: pinot
description: Query Apache Pinot with SQL, and manage its tables, schemas and segments
category: database
keywords: [olap, analytics, real time, startree]
upstream:
  repo: https://github.com/startreedata/mcp-pinot
  package: mcp-pinot-server
  package_version: "5.0.0"
  license: Apache-2.0
runner: python
build:
  entrypoint: [mcp-pinot]
env:
  - {name: PINOT_CONTROLLER_URL, required: true, description: "The controller, such as http://localhost:9000"}
  - {name: PINOT_BROKER_URL, required: true, description: "The broker, such as http://localhost:8000"}
  - {name: PINOT_USERNAME, description: A user}
  - {name: PINOT_PASSWORD, secret: true, description: Its password}
  - {name: PINOT_TOKEN, secret: true, description: "A token, instead of a user"}
  - {name: PINOT_DATABASE, description: "The database, if the cluster has several"}
  - {name: PINOT_USE_MSQE, description: "With true, uses the multi-stage query engine"}
  - {name: PINOT_TABLE_FILTER_FILE, file: read, description: A YAML file whose list included_tables limits the visible tables}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - test_connection
  - reload_table_filters
  - begin_investigation
  - query_incident
  - get_trace
  - finish_investigation
  - read_query
  - list_tables
  - get_table_size
  - list_segments
  - get_segment_index_metadata
  - list_segment_metadata
  - create_schema
  - update_schema
  - get_schema
  - create_table_config
  - update_table_config
  - get_table_config
smoke:
  env: {PINOT_CONTROLLER_URL: "https://placeholder.invalid", PINOT_BROKER_URL: "https://placeholder.invalid"}
  reaches:
    - {tool: list_tables, host: placeholder.invalid}
publish_image: true
