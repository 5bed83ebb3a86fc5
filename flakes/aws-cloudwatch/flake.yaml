name: aws-cloudwatch
description: Query CloudWatch logs, metrics and alarms
category: observability
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.cloudwatch-mcp-server
  package_version: "0.3.2"
  license: Apache-2.0
runner: python
build:
  entrypoint: [awslabs.cloudwatch-mcp-server]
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
publish_image: true
