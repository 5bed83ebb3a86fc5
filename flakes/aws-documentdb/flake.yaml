name: aws-documentdb
description: Query and change the collections of an Amazon DocumentDB cluster
category: database
keywords: [mongodb, nosql, documents, aggregation]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.documentdb-mcp-server
  package_version: 2.0.1
  license: Apache-2.0
runner: python
build:
  # The server takes its switch only as an argument, and the certificates only in the connection string.
  entrypoint:
    - sh
    - -c
    - |
      [ "$DOCUMENTDB_ALLOW_WRITE" != true ] || set -- "$@" --allow-write
      [ -z "$DOCUMENTDB_CA_FILE" ] || export DOCUMENTDB_CONNECTION_STRING="$DOCUMENTDB_CONNECTION_STRING&tlsCAFile=$DOCUMENTDB_CA_FILE"
      exec "$0" "$@"
    - awslabs.documentdb-mcp-server
filter_stdout: true
env:
  - {name: DOCUMENTDB_CONNECTION_STRING, required: true, secret: true, description: "The cluster or a tunnel to it, such as mongodb://USER:PASSWORD@localhost:27017/?directConnection=true&retryWrites=false. It must contain retryWrites=false"}
  - {name: DOCUMENTDB_CA_FILE, file: read, description: "Amazon's certificates for TLS, such as ~/global-bundle.pem"}
  - {name: DOCUMENTDB_ALLOW_WRITE, description: "With true, allows the tools that write"}
tools:
  - find
  - aggregate
  - insert
  - update
  - delete
  - listDatabases
  - createCollection
  - listCollections
  - dropCollection
  - countDocuments
  - getDatabaseStats
  - getCollectionStats
  - analyzeSchema
  - explainOperation
smoke:
  env: {DOCUMENTDB_CONNECTION_STRING: "mongodb://placeholder.invalid:27017/?retryWrites=false&serverSelectionTimeoutMS=300"}
  reaches:
    - {tool: listDatabases, host: "placeholder.invalid:27017"}
publish_image: true
