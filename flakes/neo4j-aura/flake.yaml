name: neo4j-aura
description: Manage Neo4j Aura instances
category: database
keywords: [graph]
upstream:
  package: mcp-neo4j-aura-manager
  package_version: "0.4.8"
  license: MIT
runner: python
build:
  entrypoint: [mcp-neo4j-aura-manager]
env:
  - name: NEO4J_AURA_CLIENT_ID
    required: true
    description: The API client's ID
  - name: NEO4J_AURA_CLIENT_SECRET
    required: true
    secret: true
    description: Its secret
network: [api.neo4j.io]
tools:
  - list_instances
  - get_instance_details
  - get_instance_by_name
  - create_instance
  - update_instance_name
  - update_instance_memory
  - update_instance_vector_optimization
  - pause_instance
  - resume_instance
  - list_tenants
  - get_tenant_details
  - delete_instance
smoke:
  env:
    NEO4J_AURA_CLIENT_ID: placeholder
    NEO4J_AURA_CLIENT_SECRET: placeholder
  reaches:
    - {tool: list_instances, host: api.neo4j.io}
publish_image: true
