name: temporal
description: Start, query, signal and schedule Temporal workflows, with a community server
category: automation
keywords: [orchestration, durable execution, activities]
upstream:
  repo: https://github.com/GethosTheWalrus/temporal-mcp
  package: temporal-mcp-server
  package_version: "1.12.0"
  license: Apache-2.0
runner: python
build:
  entrypoint: [temporal-mcp-server]
env:
  - {name: TEMPORAL_HOST, required: true, description: "The frontend's address, such as localhost:7233"}
  - {name: TEMPORAL_NAMESPACE, description: The namespace. The default is the one called default}
  - {name: TEMPORAL_ALLOWED_NAMESPACES, description: "The namespaces that calls may choose, with commas between them"}
  - {name: TEMPORAL_API_KEY, secret: true, description: A key for Temporal Cloud}
  - {name: TEMPORAL_TLS_ENABLED, description: "With true or false, turns TLS on or off. By default, the server guesses"}
  - {name: TEMPORAL_TLS_CLIENT_CERT_PATH, file: read, description: The file of your client certificate}
  - {name: TEMPORAL_TLS_CLIENT_KEY_PATH, secret: true, file: read, description: The file of that certificate's key}
  - {name: TEMPORAL_CODEC_ENDPOINT, description: "The URL of a codec server, for encoded payloads, such as http://localhost:8081"}
  - {name: TEMPORAL_CODEC_AUTH, secret: true, description: The Authorization header for that server}
tools:
  - start_workflow
  - query_workflow
  - signal_workflow
  - cancel_workflow
  - get_workflow_result
  - describe_workflow
  - list_workflows
  - terminate_workflow
  - get_workflow_history
  - get_workflow_event
  - start_activity
  - execute_activity
  - get_activity_result
  - describe_activity
  - list_activities
  - count_activities
  - cancel_activity
  - terminate_activity
  - batch_signal
  - batch_cancel
  - batch_terminate
  - batch_cancel_activities
  - batch_terminate_activities
  - create_schedule
  - list_schedules
  - pause_schedule
  - unpause_schedule
  - delete_schedule
  - trigger_schedule
  - describe_schedule
  - continue_as_new
smoke:
  env: {TEMPORAL_HOST: "placeholder.invalid:7233"}
  reaches:
    - {tool: list_workflows, host: "placeholder.invalid:7233"}
publish_image: true
