name: neo4j-cypher
description: Query a Neo4j database in Cypher
category: database
keywords: [graph]
upstream:
  package: mcp-neo4j-cypher
  package_version: "0.6.0"
  license: MIT
runner: python
build:
  entrypoint: [mcp-neo4j-cypher]
env:
  - name: NEO4J_URI
    required: true
    description: The database's address, such as bolt://localhost:7687
  - name: NEO4J_USERNAME
    description: A user
  - name: NEO4J_PASSWORD
    required: true
    secret: true
    description: Its password
  - name: NEO4J_DATABASE
    description: The database
  - name: NEO4J_READ_ONLY
    description: With true, offers only the tools that read
tools:
  - get_neo4j_schema
  - read_neo4j_cypher
  - write_neo4j_cypher
smoke:
  env:
    NEO4J_URI: bolt://placeholder.invalid
    NEO4J_PASSWORD: placeholder
  reaches:
    - {tool: get_neo4j_schema, host: "placeholder.invalid:7687"}
publish_image: true
