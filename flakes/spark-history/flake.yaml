name: spark-history
description: Analyse and compare the jobs, stages and SQL queries in an Apache Spark History Server
category: data
keywords: [pyspark, performance, executors, big data, kubeflow]
upstream:
  repo: https://github.com/kubeflow/mcp-apache-spark-history-server
  package: mcp-apache-spark-history-server
  package_version: 1.0.2
  license: Apache-2.0
runner: python
build:
  # Without the first setting, the AWS library looks for credentials at the metadata address of EC2.
  entrypoint: [env, AWS_EC2_METADATA_DISABLED=true, SHS_MCP__TRANSPORT=stdio, SHS_SERVERS__LOCAL__DEFAULT=true, spark-mcp]
env:
  - {name: SHS_SERVERS__LOCAL__URL, required: true, description: "Your History Server, such as http://localhost:18080"}
  - {name: SHS_SERVERS__LOCAL__AUTH__USERNAME, description: A user}
  - {name: SHS_SERVERS__LOCAL__AUTH__PASSWORD, secret: true, description: Its password}
  - {name: SHS_SERVERS__LOCAL__AUTH__TOKEN, secret: true, description: "A bearer token, in place of the user"}
  - {name: SHS_SERVERS__LOCAL__VERIFY_SSL, description: "With false, accepts a self-signed certificate"}
  - {name: SHS_SERVERS__LOCAL__SSL_CA_CERT, file: read, description: "A PEM file with the certificates to trust, such as ~/spark/ca.pem"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - list_applications
  - list_jobs
  - list_stages
  - get_stage
  - list_stage_task_failures
  - get_environment
  - list_executors
  - get_executor_summary
  - get_executor_thread_dump
  - compare_job_environments
  - compare_job_performance
  - list_sql_executions
  - get_sql_execution
  - compare_sql_executions
  - compare_stages
  - get_job_bottlenecks
  - get_resource_usage_timeline
smoke:
  env: {SHS_SERVERS__LOCAL__URL: "http://placeholder.invalid"}
  reaches:
    - {tool: list_applications, args: {server: local}, host: placeholder.invalid}
publish_image: true
