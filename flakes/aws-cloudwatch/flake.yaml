name: aws-cloudwatch
description: Query CloudWatch logs, metrics and alarms
category: observability
keywords: [amazon, monitoring]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.cloudwatch-mcp-server
  package_version: "0.3.2"
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - "[ -n \"$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE\" ] || unset AWS_PROFILE; exec \"$0\" \"$@\""
    - awslabs.cloudwatch-mcp-server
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
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
network: ["*.amazonaws.com"]
tools:
  - describe_log_groups
  - analyze_log_group
  - execute_log_insights_query
  - get_logs_insight_query_results
  - cancel_logs_insight_query
  - execute_cwl_insights_batch
  - recommend_indexes_loggroup
  - recommend_indexes_account
  - get_metric_data
  - get_metric_metadata
  - analyze_metric
  - get_recommended_metric_alarms
  - execute_promql_query
  - execute_promql_range_query
  - get_promql_label_values
  - get_promql_series
  - get_promql_labels
  - get_active_alarms
  - get_alarm_history
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
  reaches:
    - {tool: execute_promql_query, host: monitoring.us-east-1.amazonaws.com}
publish_image: true
