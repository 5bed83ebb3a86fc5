name: prefect
description: Inspect the flows, runs, logs, deployments and work pools of Prefect
category: data
keywords: [workflow, orchestration, pipelines, scheduler]
upstream:
  repo: https://github.com/PrefectHQ/prefect-mcp-server
  package: prefect-mcp
  package_version: 0.0.1b13
  license: MIT
runner: python
build:
  entrypoint: [prefect-mcp-server]
env:
  - {name: PREFECT_API_URL, required: true, description: "Your server's API, such as http://localhost:4200/api, or https://api.prefect.cloud/api/accounts/ID/workspaces/ID"}
  - {name: PREFECT_API_KEY, secret: true, description: An API key of Prefect Cloud}
  - {name: PREFECT_API_AUTH_STRING, secret: true, description: "The login of a self-hosted server, as USER:PASSWORD"}
  - {name: DO_NOT_TRACK, default: "1", description: Sends no usage data}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - orientation
  - get_identity
  - get_dashboard
  - get_deployments
  - get_flows
  - get_flow_runs
  - get_flow_run_logs
  - get_task_runs
  - get_work_pools
  - read_events
  - get_automations
  - get_object_schema
# With a network, the server also offers the tools of Prefect's hosted documentation server.
smoke:
  env: {PREFECT_API_URL: "http://placeholder.invalid/api"}
  reaches:
    - {tool: get_flows, host: placeholder.invalid}
publish_image: true
