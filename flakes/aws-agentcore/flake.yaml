name: aws-agentcore
description: Manage Amazon Bedrock AgentCore, and read its guides
category: ai
keywords: [amazon, bedrock, agents]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.amazon-bedrock-agentcore-mcp-server
  package_version: "0.2.1"
  license: Apache-2.0
runner: python
build:
  # Many shells export AWS_PROFILE. Without its file, boto3 fails even if it has an access key.
  entrypoint:
    - sh
    - -c
    - "[ -n \"$AWS_CONFIG_FILE$AWS_SHARED_CREDENTIALS_FILE\" ] || unset AWS_PROFILE; exec \"$0\" \"$@\""
    - awslabs.amazon-bedrock-agentcore-mcp-server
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
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The files that the browser uploads
tools:
  - search_agentcore_docs
  - fetch_agentcore_doc
  - create_agent_runtime
  - get_agent_runtime
  - update_agent_runtime
  - delete_agent_runtime
  - list_agent_runtimes
  - list_agent_runtime_versions
  - create_agent_runtime_endpoint
  - get_agent_runtime_endpoint
  - update_agent_runtime_endpoint
  - delete_agent_runtime_endpoint
  - list_agent_runtime_endpoints
  - invoke_agent_runtime
  - stop_runtime_session
  - get_runtime_guide
  - memory_create
  - memory_get
  - memory_update
  - memory_delete
  - memory_list
  - memory_create_event
  - memory_get_event
  - memory_delete_event
  - memory_list_events
  - memory_list_actors
  - memory_list_sessions
  - memory_get_record
  - memory_delete_record
  - memory_list_records
  - memory_retrieve_records
  - memory_batch_create_records
  - memory_batch_update_records
  - memory_batch_delete_records
  - memory_list_extraction_jobs
  - memory_start_extraction_job
  - get_memory_guide
  - identity_create_workload_identity
  - identity_get_workload_identity
  - identity_update_workload_identity
  - identity_delete_workload_identity
  - identity_list_workload_identities
  - identity_create_api_key_provider
  - identity_get_api_key_provider
  - identity_update_api_key_provider
  - identity_delete_api_key_provider
  - identity_list_api_key_providers
  - identity_create_oauth2_provider
  - identity_get_oauth2_provider
  - identity_update_oauth2_provider
  - identity_delete_oauth2_provider
  - identity_list_oauth2_providers
  - identity_get_token_vault
  - identity_set_token_vault_cmk
  - identity_put_resource_policy
  - identity_get_resource_policy
  - identity_delete_resource_policy
  - get_identity_guide
  - gateway_create
  - gateway_get
  - gateway_update
  - gateway_delete
  - gateway_list
  - gateway_target_create
  - gateway_target_get
  - gateway_target_update
  - gateway_target_delete
  - gateway_target_list
  - gateway_target_synchronize
  - gateway_resource_policy_put
  - gateway_resource_policy_get
  - gateway_resource_policy_delete
  - get_gateway_guide
  - policy_engine_create
  - policy_engine_get
  - policy_engine_update
  - policy_engine_delete
  - policy_engine_list
  - policy_create
  - policy_get
  - policy_update
  - policy_delete
  - policy_list
  - policy_generation_start
  - policy_generation_get
  - policy_generation_list
  - policy_generation_list_assets
  - get_policy_guide
  - start_browser_session
  - get_browser_session
  - stop_browser_session
  - list_browser_sessions
  - browser_navigate
  - browser_navigate_back
  - browser_navigate_forward
  - browser_click
  - browser_type
  - browser_fill_form
  - browser_select_option
  - browser_hover
  - browser_press_key
  - browser_upload_file
  - browser_handle_dialog
  - browser_mouse_wheel
  - browser_snapshot
  - browser_take_screenshot
  - browser_wait_for
  - browser_console_messages
  - browser_network_requests
  - browser_evaluate
  - browser_tabs
  - browser_close
  - browser_resize
  - start_code_interpreter_session
  - stop_code_interpreter_session
  - get_code_interpreter_session
  - list_code_interpreter_sessions
  - execute_code
  - execute_command
  - install_packages
  - upload_file
  - download_file
  - list_files
smoke:
  env:
    AWS_ACCESS_KEY_ID: placeholder
    AWS_SECRET_ACCESS_KEY: placeholder
    AWS_MAX_ATTEMPTS: "1"
  calls:
    - tool: get_memory_guide
      expect:
        - target: result.content[0].text
          matcher: {contains: AgentCore Memory}
publish_image: true
