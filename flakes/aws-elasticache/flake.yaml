name: aws-elasticache
description: Manage Amazon ElastiCache clusters, replication groups and serverless caches
category: cloud
keywords: [redis, valkey, memcached]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.elasticache-mcp-server
  package_version: "0.2.1"
  license: Apache-2.0
runner: python
build:
  # The server always asks boto3 for a profile, which then ignores an access key in the environment. So the key becomes one.
  # The server takes its switch only as an argument.
  entrypoint:
    - sh
    - -c
    - |
      if [ -z "$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE" ]; then
        unset AWS_PROFILE
        export AWS_SHARED_CREDENTIALS_FILE="$(mktemp)"
        printf '[default]\naws_access_key_id=%s\naws_secret_access_key=%s\naws_session_token=%s\n' "$AWS_ACCESS_KEY_ID" "$AWS_SECRET_ACCESS_KEY" "$AWS_SESSION_TOKEN" >"$AWS_SHARED_CREDENTIALS_FILE"
      fi
      [ "$ELASTICACHE_READ_ONLY" != true ] || set -- "$@" --readonly
      exec "$0" "$@"
    - awslabs.elasticache-mcp-server
env:
  - name: AWS_ACCESS_KEY_ID
    description: The access key's ID. Give this and its secret, or AWS_SHARED_CREDENTIALS_FILE
  - name: AWS_SECRET_ACCESS_KEY
    secret: true
    description: Its secret
  - name: AWS_SESSION_TOKEN
    secret: true
    description: For temporary credentials
  - name: AWS_REGION
    default: us-east-1
    description: The region. It replaces a profile's
  - name: AWS_SHARED_CREDENTIALS_FILE
    file: read
    description: A file with access keys, such as ~/.aws/credentials
  - name: AWS_CONFIG_FILE
    file: read
    description: A file with profiles, such as ~/.aws/config
  - name: AWS_PROFILE
    description: The profile to use, if one of those files is given
  - name: ELASTICACHE_READ_ONLY
    description: With true, refuses calls that change anything
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
network: ["*.amazonaws.com"]
tools:
  - create-replication-group
  - connect-jump-host-replication-group
  - get-ssh-tunnel-command-replication-group
  - create-jump-host-replication-group
  - delete-replication-group
  - describe-replication-groups
  - modify-replication-group-shard-configuration
  - modify-replication-group
  - test-migration
  - start-migration
  - complete-migration
  - create-cache-cluster
  - delete-cache-cluster
  - describe-cache-clusters
  - modify-cache-cluster
  - connect-jump-host-cache-cluster
  - get-ssh-tunnel-command-cache-cluster
  - create-jump-host-cache-cluster
  - get-cost-and-usage
  - get-metric-statistics
  - get-log-events
  - create-log-group
  - describe-log-groups
  - describe-log-streams
  - filter-log-events
  - list-delivery-streams
  - batch-apply-update-action
  - batch-stop-update-action
  - describe-cache-engine-versions
  - describe-engine-default-parameters
  - describe-events
  - describe-service-updates
  - create-serverless-cache
  - delete-serverless-cache
  - describe-serverless-caches
  - modify-serverless-cache
  - connect-jump-host-serverless-cache
  - get-ssh-tunnel-command-serverless-cache
  - create-jump-host-serverless-cache
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
  reaches:
    - {tool: describe-replication-groups, host: elasticache.us-east-1.amazonaws.com}
publish_image: true
