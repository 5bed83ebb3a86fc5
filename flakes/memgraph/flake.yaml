name: memgraph
description: Run Cypher queries on a Memgraph database, and search its schema
category: database
keywords: [graph, bolt, nodes, relationships]
upstream:
  repo: https://github.com/memgraph/ai-toolkit
  package: mcp-memgraph
  package_version: "0.4.1"
  license: MIT
runner: python
build:
  entrypoint: [mcp-memgraph]
env:
  - {name: MEMGRAPH_URL, required: true, description: "The database, such as bolt://localhost:7687"}
  - {name: MEMGRAPH_USER, description: A user}
  - {name: MEMGRAPH_PASSWORD, secret: true, description: Its password}
  - {name: MEMGRAPH_DATABASE, description: The database's name. The default is memgraph}
  - {name: MCP_READ_ONLY, description: "With false, queries may write"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - list_databases
  - use_database
  - run_cypher_query
  - search_schema
  - get_node_schema
  - get_relationship_schema
  - get_enum_schema
smoke:
  env: {MEMGRAPH_URL: "bolt://placeholder.invalid:7687"}
  reaches:
    - {tool: run_cypher_query, args: {query: RETURN 1}, host: "placeholder.invalid:7687"}
publish_image: true
