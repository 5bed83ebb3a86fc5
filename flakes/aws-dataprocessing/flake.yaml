name: aws-dataprocessing
description: Read AWS Glue, EMR and Athena resources
category: data
keywords: [amazon, etl, spark, data lake]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-dataprocessing-mcp-server
  package_version: "0.2.2"
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - "[ -n \"$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE\" ] || unset AWS_PROFILE; exec \"$0\" \"$@\""
    - awslabs.aws-dataprocessing-mcp-server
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
  - name: AWS_MAX_ATTEMPTS
    description: How many times a request is tried, such as 3
credentials:
  one_of:
    - [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY]
    - [AWS_SHARED_CREDENTIALS_FILE]
network: ["*.amazonaws.com"]
tools:
  - manage_aws_glue_databases
  - manage_aws_glue_tables
  - manage_aws_glue_connections
  - manage_aws_glue_connection_types
  - manage_aws_glue_connection_metadata
  - manage_aws_glue_partitions
  - manage_aws_glue_catalog
  - manage_aws_glue_sessions
  - manage_aws_glue_statements
  - manage_aws_glue_workflows
  - manage_aws_glue_triggers
  - manage_aws_glue_jobs
  - manage_aws_glue_usage_profiles
  - manage_aws_glue_security_configurations
  - manage_aws_glue_encryption
  - manage_aws_glue_resource_policies
  - manage_aws_athena_query_executions
  - manage_aws_athena_named_queries
  - manage_aws_athena_data_catalogs
  - manage_aws_athena_databases_and_tables
  - manage_aws_athena_workgroups
  - manage_aws_glue_crawlers
  - manage_aws_glue_classifiers
  - manage_aws_glue_crawler_management
  - manage_aws_emr_clusters
  - manage_aws_emr_ec2_steps
  - manage_aws_emr_ec2_instances
  - manage_aws_emr_serverless_applications
  - manage_aws_emr_serverless_job_runs
  - add_inline_policy
  - get_policies_for_role
  - create_data_processing_role
  - get_roles_for_service
  - list_s3_buckets
  - upload_to_s3
  - analyze_s3_usage_for_data_processing
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
    AWS_MAX_ATTEMPTS: "1"
  reaches:
    - {tool: get_policies_for_role, host: iam.amazonaws.com}
publish_image: true
