name: aws-api
description: Run AWS CLI commands
category: cloud
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-api-mcp-server
  package_version: "1.5.6"
  license: Apache-2.0
runner: python
build:
  entrypoint: [python, -c, from awslabs.aws_api_mcp_server.server import server; server.run()]
env:
  - name: AWS_ACCESS_KEY_ID
    required: true
    description: The access key's ID
  - name: AWS_SECRET_ACCESS_KEY
    required: true
    secret: true
    description: Its secret
  - name: AWS_SESSION_TOKEN
    secret: true
    description: For temporary credentials
  - name: AWS_REGION
    default: us-east-1
    description: The region
  - name: READ_OPERATIONS_ONLY
    description: With true, refuses commands that change anything
  - name: AWS_API_MCP_TELEMETRY
    default: "false"
    description: Whether usage data is sent
network: ["*.amazonaws.com", "*.api.aws"]
tools:
  - suggest_aws_commands
  - call_aws
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
publish_image: true
