name: snowflake
description: Query a Snowflake warehouse and explore its schemas, through a community server
category: database
keywords: [sql, data warehouse, analytics, tables]
upstream:
  repo: https://github.com/nsphung/mcp-snowflake-server
  package: mcp-snowflake-server-nsp
  package_version: "0.14.4"
  license: MIT
runner: python
build:
  entrypoint:
    - sh
    - -c
    - '[ "$SNOWFLAKE_ALLOW_WRITE" != true ] || set -- "$@" --allow_write; exec "$0" "$@"'
    - mcp_snowflake_server
env:
  - name: SNOWFLAKE_ACCOUNT
    required: true
    description: The account's identifier, such as myorg-myaccount
  - name: SNOWFLAKE_USER
    required: true
    description: A user
  - name: SNOWFLAKE_DATABASE
    required: true
    description: The default database
  - name: SNOWFLAKE_SCHEMA
    required: true
    description: The default schema, such as PUBLIC
  - name: SNOWFLAKE_WAREHOUSE
    description: The warehouse that runs the queries, such as COMPUTE_WH
  - name: SNOWFLAKE_ROLE
    description: The role to use
  - name: SNOWFLAKE_PASSWORD
    secret: true
    description: The user's password
  - name: SNOWFLAKE_AUTHENTICATOR
    description: How to log in. Give snowflake_jwt with a key file, or oauth with a token
  - name: SNOWFLAKE_PRIVATE_KEY_FILE
    secret: true
    file: read
    description: The file of the user's private key, such as ~/rsa_key.p8
  - name: SNOWFLAKE_PRIVATE_KEY_FILE_PWD
    secret: true
    description: That key's passphrase
  - name: SNOWFLAKE_TOKEN
    secret: true
    description: An OAuth token
  - name: SNOWFLAKE_ALLOW_WRITE
    description: With true, also offers the tools that write
  - name: SNOWFLAKE_DISABLE_PLATFORM_DETECTION
    default: "true"
    description: Keeps the connector from asking cloud metadata servers where it runs
credentials:
  one_of:
    - [SNOWFLAKE_PASSWORD]
    - [SNOWFLAKE_AUTHENTICATOR, SNOWFLAKE_PRIVATE_KEY_FILE]
    - [SNOWFLAKE_AUTHENTICATOR, SNOWFLAKE_TOKEN]
tools:
  - list_databases
  - list_schemas
  - list_tables
  - describe_table
  - read_query
  - append_insight
smoke:
  env:
    SNOWFLAKE_ACCOUNT: placeholder
    SNOWFLAKE_PASSWORD: placeholder
  reaches:
    - {tool: read_query, args: {query: SELECT 1}, host: placeholder.snowflakecomputing.com}
publish_image: true
