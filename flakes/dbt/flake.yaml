name: dbt
description: Query the metrics and models of a project on the dbt platform
category: data
keywords: [analytics, sql, warehouse, lineage, semantic layer]
upstream:
  repo: https://github.com/dbt-labs/dbt-mcp
  package: dbt-mcp
  package_version: "2.8.0"
  license: Apache-2.0
runner: python
build:
  # The server shows its login address only to a browser.
  entrypoint:
    - env
    - BROWSER=echo
    - dbt-mcp
  install_scripts: [uuid]
filter_stdout: true
env:
  - name: DBT_HOST
    description: Your account's host, such as cloud.getdbt.com
  - name: DBT_TOKEN
    secret: true
    description: An access token. Without one, the server's log shows an address at which you log in
  - name: DBT_PROD_ENV_ID
    description: The production environment's number, such as 12345
  - name: DO_NOT_TRACK
    default: "1"
    description: Sends no usage data
credentials:
  one_of:
    - [DBT_HOST, DBT_TOKEN, DBT_PROD_ENV_ID]
  login: true
state: [/home/mcp/.dbt]
callback_ports: [6785]
waivers:
  - check: install-scripts
    reason: uuid has no wheel, so it is built from its source, which is locked by hash
tools:
  - search_product_docs
  - get_product_doc_pages
  - list_metrics
  - list_saved_queries
  - get_dimensions
  - get_entities
  - get_dimension_values
  - query_metrics
  - get_metrics_compiled_sql
  - get_mart_models
  - get_all_models
  - get_node_details
  - get_model_details
  - get_model_parents
  - get_model_children
  - get_model_health
  - get_model_performance
  - get_lineage
  - get_exposures
  - get_exposure_details
  - get_all_sources
  - get_source_details
  - get_all_macros
  - get_macro_details
  - get_seed_details
  - get_semantic_model_details
  - get_snapshot_details
  - get_test_details
  - list_projects
  - list_jobs
  - get_job_details
  - trigger_job_run
  - list_jobs_runs
  - get_job_run_details
  - cancel_job_run
  - retry_job_run
  - list_job_run_artifacts
  - get_job_run_artifacts
  - get_job_run_error
smoke:
  reaches:
    - {tool: search_product_docs, host: docs.getdbt.com}
publish_image: true
