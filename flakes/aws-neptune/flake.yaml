name: aws-neptune
description: Run openCypher and Gremlin queries on Amazon Neptune, and read its schema
category: database
keywords: [graph, tinkerpop, cypher, nodes]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.amazon-neptune-mcp-server
  package_version: 1.1.1
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  # The server leaves the region to boto3, which reads AWS_DEFAULT_REGION.
  entrypoint:
    - sh
    - -c
    - '[ -n "$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE" ] || unset AWS_PROFILE; export AWS_DEFAULT_REGION="$AWS_REGION"; exec "$0" "$@"'
    - awslabs.amazon-neptune-mcp-server
env:
  - {name: NEPTUNE_ENDPOINT, required: true, description: "The graph, as neptune-db://CLUSTER_HOST, or neptune-graph://GRAPH_ID for Neptune Analytics. Your machine must be able to reach it"}
  - {name: NEPTUNE_USE_HTTPS, description: "With false, uses plain HTTP"}
  - {name: AWS_ACCESS_KEY_ID, description: "The access key's ID. Give this and its secret, or AWS_SHARED_CREDENTIALS_FILE"}
  - {name: AWS_SECRET_ACCESS_KEY, secret: true, description: Its secret}
  - {name: AWS_SESSION_TOKEN, secret: true, description: For temporary credentials}
  - {name: AWS_REGION, default: us-east-1, description: The region. It replaces a profile's}
  - {name: AWS_SHARED_CREDENTIALS_FILE, file: read, description: "A file with access keys, such as ~/.aws/credentials"}
  - {name: AWS_CONFIG_FILE, file: read, description: "A file with profiles, such as ~/.aws/config"}
  - {name: AWS_PROFILE, description: "The profile to use, if one of those files is given"}
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
tools:
  - get_graph_status
  - get_graph_schema
  - run_opencypher_query
  - run_gremlin_query
smoke:
  env: {AWS_ACCESS_KEY_ID: placeholder, AWS_SECRET_ACCESS_KEY: placeholder, NEPTUNE_ENDPOINT: "neptune-db://placeholder.invalid"}
  reaches:
    - {tool: run_opencypher_query, args: {query: RETURN 1}, host: "placeholder.invalid:8182"}
publish_image: true
