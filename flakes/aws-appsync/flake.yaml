name: aws-appsync
description: Create AWS AppSync APIs, with their schemas, data sources and resolvers; it cannot list or delete them
category: cloud
keywords: [graphql, serverless, events, backend]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-appsync-mcp-server
  package_version: 0.2.1
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  # The server takes its switch only as an argument.
  entrypoint:
    - sh
    - -c
    - '[ -n "$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE" ] || unset AWS_PROFILE; [ "$APPSYNC_ALLOW_WRITE" != true ] || set -- "$@" --allow-write; exec "$0" "$@"'
    - awslabs.aws-appsync-mcp-server
env:
  - {name: APPSYNC_ALLOW_WRITE, required: true, description: "Give true to let it create resources, which is what every tool does"}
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
network: ["*.amazonaws.com"]
tools:
  - create_api
  - create_graphql_api
  - create_api_key
  - create_api_cache
  - create_datasource
  - create_function
  - create_channel_namespace
  - create_domain_name
  - create_resolver
  - create_schema
smoke:
  env: {AWS_ACCESS_KEY_ID: placeholder, AWS_SECRET_ACCESS_KEY: placeholder, APPSYNC_ALLOW_WRITE: "true"}
  reaches:
    - {tool: create_graphql_api, args: {name: demo, authentication_type: API_KEY}, host: appsync.us-east-1.amazonaws.com}
publish_image: true
