name: couchbase
description: Query a Couchbase cluster
category: database
keywords: [nosql, sql++, n1ql]
upstream:
  repo: https://github.com/couchbase/mcp-server-couchbase
  package: couchbase-mcp-server
  package_version: 1.0.1.post1
  license: Apache-2.0
runner: python
build:
  entrypoint: [couchbase-mcp-server]
env:
  - name: CB_CONNECTION_STRING
    required: true
    description: The cluster's address. couchbase://localhost also needs --host-port for each service, such as 11210 and 8093
  - name: CB_USERNAME
    required: true
    description: A user
  - name: CB_PASSWORD
    required: true
    secret: true
    description: Its password
  - name: CB_MCP_READ_ONLY_MODE
    description: With false, adds the tools that write
  - name: DO_NOT_TRACK
    default: "1"
    description: Sends no usage data
  - name: CB_CA_CERT_PATH
    file: read
    description: The file of the authority that signed the server's certificate
  - name: CB_CLIENT_CERT_PATH
    file: read
    description: The file of your client certificate
  - name: CB_CLIENT_KEY_PATH
    file: read
    description: The file of that certificate's key
tools:
  - get_buckets_in_cluster
  - get_server_configuration_status
  - test_cluster_connection
  - get_scopes_and_collections_in_bucket
  - get_collections_in_scope
  - get_scopes_in_bucket
  - get_cluster_health_and_services
  - get_document_by_id
  - lookup_subdocument
  - get_schema_for_collection
  - run_sql_plus_plus_query
  - explain_sql_plus_plus_query
  - get_index_advisor_recommendations
  - list_indexes
  - get_queries_not_selective
  - get_queries_not_using_covering_index
  - get_queries_using_primary_index
  - get_queries_with_large_result_count
  - get_queries_with_largest_response_sizes
  - get_longest_running_queries
  - get_most_frequent_queries
smoke:
  env:
    CB_CONNECTION_STRING: couchbase://placeholder.invalid
    CB_USERNAME: placeholder
    CB_PASSWORD: placeholder
  reaches:
    - {tool: run_sql_plus_plus_query, host: "placeholder.invalid:11210"}
publish_image: true
waivers:
  - check: unmarked-secret
    reason: CB_CONNECTION_STRING is only the address; the password is in CB_PASSWORD.
