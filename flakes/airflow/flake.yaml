name: airflow
description: Inspect, trigger and debug the DAGs, runs and tasks of Apache Airflow
category: data
keywords: [pipelines, orchestration, etl, astronomer]
upstream:
  repo: https://github.com/astronomer/astro-airflow-mcp
  package: astro-airflow-mcp
  package_version: "0.9.1"
  license: Apache-2.0
runner: python
build:
  entrypoint: [astro-airflow-mcp]
env:
  - {name: AIRFLOW_API_URL, required: true, description: "The web server, such as http://localhost:8080"}
  - {name: AIRFLOW_AUTH_TOKEN, secret: true, description: "A bearer token. Give this, or a user and a password"}
  - {name: AIRFLOW_USERNAME, description: A user}
  - {name: AIRFLOW_PASSWORD, secret: true, description: Its password}
  - {name: AIRFLOW_CA_CERT, file: read, description: The file of the authority that signed the server's certificate}
  - {name: AF_READ_ONLY, description: "With true, refuses calls that change anything"}
  - {name: AF_TELEMETRY_DISABLED, default: "1", description: "With 1, sends no usage data"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
credentials:
  one_of:
    - [AIRFLOW_USERNAME, AIRFLOW_PASSWORD]
    - [AIRFLOW_AUTH_TOKEN]
tools:
  - list_connections
  - get_variable
  - list_variables
  - get_airflow_version
  - get_airflow_config
  - get_pool
  - list_pools
  - list_plugins
  - list_providers
  - list_assets
  - list_asset_events
  - get_upstream_asset_events
  - get_dag_details
  - list_dags
  - get_dag_source
  - get_dag_stats
  - pause_dag
  - unpause_dag
  - list_dag_runs
  - get_dag_run
  - trigger_dag
  - trigger_dag_and_wait
  - delete_dag_run
  - clear_dag_run
  - list_dag_warnings
  - list_import_errors
  - explore_dag
  - diagnose_dag_run
  - get_system_health
  - get_task
  - list_tasks
  - get_task_instance
  - get_task_logs
  - clear_task_instances
smoke:
  env: {AIRFLOW_API_URL: "https://placeholder.invalid", AIRFLOW_AUTH_TOKEN: placeholder}
  reaches:
    - {tool: list_dags, host: placeholder.invalid}
publish_image: true
