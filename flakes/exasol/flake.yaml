name: exasol
description: Browse an Exasol database and its SQL dialect, and run queries on it
category: database
keywords: [sql, data warehouse, analytics, udf]
upstream:
  repo: https://github.com/exasol/mcp-server
  package: exasol-mcp-server
  package_version: 2.2.0
  license: MIT
runner: python
build:
  entrypoint: [exasol-mcp-server]
env:
  - {name: EXA_DSN, required: true, description: "The database, such as localhost:8563"}
  - {name: EXA_USER, required: true, description: A user}
  - {name: EXA_PASSWORD, secret: true, description: "Its password, or a personal access token of Exasol SaaS"}
  - {name: EXA_ACCESS_TOKEN, secret: true, description: "An OpenID access token, in place of the password"}
  - {name: EXA_MCP_SETTINGS, default: "{\"enable_read_query\": true}", description: "Settings as a JSON object. Add \"enable_write_query\": true for statements that write"}
  - {name: EXA_SSL_CERT_VALIDATION, description: "With no, accepts a self-signed certificate"}
  - {name: EXA_SSL_TRUSTED_CA, file: read, description: "A PEM file with the certificates to trust, such as ~/exasol/ca.pem"}
  - {name: EXASOL_TELEMETRY_DISABLE, default: "true", description: Sends no usage data}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
credentials:
  one_of:
    - [EXA_PASSWORD]
    - [EXA_ACCESS_TOKEN]
waivers:
  - check: unmarked-secret
    reason: EXA_DSN is only a host and a port.
tools:
  - list_exasol_schemas
  - find_exasol_schemas
  - list_exasol_tables_and_views
  - find_exasol_tables_and_views
  - list_exasol_custom_functions
  - find_exasol_custom_functions
  - list_exasol_user_defined_functions
  - find_exasol_user_defined_functions
  - list_exasol_preprocessors
  - set_exasol_preprocessor
  - describe_exasol_tables_and_views
  - describe_exasol_custom_functions
  - describe_exasol_user_defined_functions
  - execute_exasol_query
  - list_exasol_sql_types
  - list_exasol_system_tables
  - describe_exasol_system_table
  - list_exasol_statistics_tables
  - describe_exasol_statistics_table
  - list_exasol_keywords
  - list_exasol_built_in_function_categories
  - list_exasol_built_in_functions
  - describe_exasol_built_in_function
smoke:
  env: {EXA_DSN: "placeholder.invalid:8563", EXA_USER: placeholder, EXA_PASSWORD: placeholder}
  calls:
    - tool: list_exasol_built_in_function_categories
      expect:
        - {target: "result.content[0].text", matcher: {contains: string}}
  reaches:
    - {tool: list_exasol_schemas, host: "placeholder.invalid:8563"}
publish_image: true
