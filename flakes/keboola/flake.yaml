name: keboola
description: Work with a Keboola project's tables, jobs and flows
category: data
keywords: [etl, warehouse, pipelines]
upstream:
  package: keboola-mcp-server
  package_version: "1.105.1"
  license: MIT
runner: python
build:
  entrypoint: [keboola-mcp-server]
env:
  - name: KBC_STORAGE_API_URL
    description: Your stack's URL, such as https://connection.keboola.com
  - name: KBC_STORAGE_TOKEN
    secret: true
    description: A storage token, which most tools need
  - name: KBC_BRANCH_ID
    description: A development branch
credentials:
  one_of:
    - [KBC_STORAGE_API_URL, KBC_STORAGE_TOKEN]
tools:
  - get_components
  - get_configs
  - get_config_examples
  - create_config
  - update_config
  - add_config_row
  - update_config_row
  - run_sync_action
  - create_sql_transformation
  - update_sql_transformation
  - modify_streamlit_data_app
  - modify_python_js_data_app
  - create_python_js_data_app_git_credential
  - get_data_apps
  - deploy_data_app
  - delete_python_js_data_app_draft
  - get_data_app_preview_link
  - docs_query
  - create_flow
  - create_conditional_flow
  - get_flows
  - update_flow
  - modify_flow
  - get_flow_examples
  - get_flow_schema
  - get_jobs
  - run_job
  - create_oauth_url
  - get_project_info
  - update_project_description
  - get_accessible_projects
  - set_project_scope
  - create_project
  - find_component_id
  - search
  - search_semantic_context
  - get_semantic_context
  - get_semantic_schema
  - validate_semantic_query
  - query_data
  - get_buckets
  - get_tables
  - update_descriptions
  - get_shared_buckets
  - link_shared_bucket
  - get_streams
  - create_stream
smoke:
  env:
    KBC_STORAGE_API_URL: https://connection.keboola.com
    # With any other form of token, the server verifies it before it lists its tools.
    KBC_STORAGE_TOKEN: kbc_pat_placeholder
  reaches:
    - {tool: get_accessible_projects, args: {}, host: connection.keboola.com}
publish_image: true
