name: aws-kendra
description: List Amazon Kendra indexes, and search their documents
category: search
keywords: [enterprise search, rag, retrieval, knowledge]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.amazon-kendra-index-mcp-server
  package_version: 1.1.1
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - '[ -n "$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE" ] || unset AWS_PROFILE; exec "$0" "$@"'
    - awslabs.amazon-kendra-index-mcp-server
env:
  - {name: AWS_ACCESS_KEY_ID, description: "The access key's ID. Give this and its secret, or AWS_SHARED_CREDENTIALS_FILE"}
  - {name: AWS_SECRET_ACCESS_KEY, secret: true, description: Its secret}
  - {name: AWS_SESSION_TOKEN, secret: true, description: For temporary credentials}
  - {name: AWS_REGION, default: us-east-1, description: The region. It replaces a profile's}
  - {name: AWS_SHARED_CREDENTIALS_FILE, file: read, description: "A file with access keys, such as ~/.aws/credentials"}
  - {name: AWS_CONFIG_FILE, file: read, description: "A file with profiles, such as ~/.aws/config"}
  - {name: AWS_PROFILE, description: "The profile to use, if one of those files is given"}
  - {name: KENDRA_INDEX_ID, description: "The index to search, unless a call names another"}
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
network: ["*.amazonaws.com"]
tools:
  - KendraListIndexesTool
  - KendraQueryTool
smoke:
  env: {AWS_ACCESS_KEY_ID: placeholder, AWS_SECRET_ACCESS_KEY: placeholder}
  reaches:
    - {tool: KendraListIndexesTool, args: {region: us-east-1}, host: kendra.us-east-1.amazonaws.com}
publish_image: true
