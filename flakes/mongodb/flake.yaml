name: mongodb
description: Query and manage MongoDB databases and Atlas clusters
category: database
keywords: [mongo, nosql, atlas, collections, aggregation]
upstream:
  repo: https://github.com/mongodb-js/mongodb-mcp-server
  package: mongodb-mcp-server
  package_version: "2.1.1"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/mongodb-mcp-server/dist/esm/index.js]
# The tools for local Atlas deployments need Docker.
args: [--disabledTools, atlas-local]
env:
  - name: MDB_MCP_CONNECTION_STRING
    secret: true
    description: The database's URL, such as mongodb://USER:PASSWORD@localhost:27017/shop
  - name: MDB_MCP_API_CLIENT_ID
    description: The client ID of an Atlas service account, which adds the tools for Atlas
  - name: MDB_MCP_API_CLIENT_SECRET
    secret: true
    description: Its secret
  - name: MDB_MCP_READ_ONLY
    description: With true, offers only the tools that read
  - name: MDB_MCP_TELEMETRY
    default: disabled
    description: Whether usage data is sent
credentials:
  one_of:
    - [MDB_MCP_CONNECTION_STRING]
    - [MDB_MCP_API_CLIENT_ID, MDB_MCP_API_CLIENT_SECRET]
tools:
  - aggregate-db
  - aggregate
  - collection-indexes
  - collection-schema
  - collection-storage-size
  - connect
  - count
  - create-collection
  - create-index
  - db-stats
  - delete-many
  - disconnect
  - drop-collection
  - drop-database
  - drop-index
  - explain
  - export
  - find
  - insert-many
  - list-collections
  - list-connections
  - list-databases
  - mongodb-logs
  - rename-collection
  - update-many
  - atlas-connect-cluster
  - atlas-create-access-list
  - atlas-create-cluster
  - atlas-create-db-user
  - atlas-create-free-cluster
  - atlas-create-project
  - atlas-get-performance-advisor
  - atlas-inspect-access-list
  - atlas-inspect-cluster
  - atlas-list-alerts
  - atlas-list-clusters
  - atlas-list-db-users
  - atlas-list-orgs
  - atlas-list-projects
  - atlas-load-sample-dataset
  - atlas-pause-resume-cluster
  - atlas-streams-build
  - atlas-streams-discover
  - atlas-streams-manage
  - atlas-streams-teardown
  - atlas-upgrade-cluster
  - list-knowledge-sources
  - search-knowledge
smoke:
  env:
    MDB_MCP_CONNECTION_STRING: mongodb://placeholder.invalid:27017/?serverSelectionTimeoutMS=500
    MDB_MCP_API_CLIENT_ID: placeholder
    MDB_MCP_API_CLIENT_SECRET: placeholder
  reaches:
    - {tool: list-databases, args: {connectionId: preconfigured}, host: "placeholder.invalid:27017"}
    - {tool: atlas-list-orgs, args: {}, host: cloud.mongodb.com}
publish_image: true
